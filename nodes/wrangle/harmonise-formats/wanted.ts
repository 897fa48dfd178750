import { memo } from "@/algorithms/memo";
import { type Form, formOf, isInForm, PLAIN_NUMBER } from "@/algorithms/programs/forms";
import { writtenIn } from "@/algorithms/programs/moments";
import { withoutAccents } from "@/algorithms/programs/steps";
import { shareOf } from "@/algorithms/sums";
import type { Column } from "@/core/table";
import { isNumeric } from "../../integrate/column-types";
import type { Tie, Tied } from "./load";

const FORM_SAMPLE = 500;
const REMEMBERED_VALUES = 20_000;
/** A column of the context shows the wanted format only if this share of it is in the form of the first such column. */
const LEAST_AGREEMENT = 0.5;
/** A column can tell which row is meant if it has plenty of distinct values, or if this share of a few are distinct. */
const KEY = { plenty: 200, fewest: 10, leastShare: 0.5 };

const ISO_DATE: Form = {
  kind: "moment",
  reading: writtenIn("dmy"),
  format: ["YYYY", { text: "-" }, "MM", { text: "-" }, "DD"],
};

/** A text without its letter case, accents, spaces and punctuation. */
export function folded(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower) ? withoutAccents(lower).replace(/[^\p{L}\p{N}]+/gu, "") : lower.replace(/[^a-z\d]+/g, "");
}

/** A way to a wanted value through another column of a context table. */
export interface Bridge {
  readonly table: string;
  /** The target column that the rows agree on. */
  readonly key: string;
  /** By folded key; null where rows with that key disagree. */
  readonly values: ReadonlyMap<string, string | null>;
}

/** What the data context says of one target column. */
export class Wanted {
  readonly form: Form | undefined;
  readonly sample: readonly string[];
  readonly values: ReadonlySet<string>;
  private readonly columns: readonly (readonly [Tied, Tie])[];
  private readonly isInForm: (text: string) => boolean;
  private cachedBridges?: Bridge[];
  private cachedSpellings?: Map<string, string>;

  constructor({ name, type }: Column, known: readonly Tied[]) {
    const all = known.flatMap((tied) =>
      tied.ties.filter((tie) => tie.target === name && tie.values.some(Boolean)).map((tie) => [tied, tie] as const),
    );
    const samples = all.map(([, { values }]) => values.filter(Boolean).slice(0, FORM_SAMPLE));
    const leading = samples[0] && formOf(samples[0]);
    const agrees = samples.map(
      (sample, index) => index === 0 || (leading && shareOf(sample, isInForm(leading)) >= LEAST_AGREEMENT),
    );
    this.columns = all.filter((_, index) => agrees[index]);
    this.sample = samples.filter((_, index) => agrees[index]).flat();
    this.values = new Set(this.columns.flatMap(([, { values }]) => values).filter(Boolean));
    this.form = leading ? (leading.kind === "text" ? formOf(this.sample) : leading) : formOfType(type);
    this.isInForm = this.form ? memo(isInForm(this.form), REMEMBERED_VALUES) : () => true;
  }

  /** Whether a value needs no change, as far as can be seen from it alone. */
  accepts(text: string): boolean {
    return this.values.has(text) || this.isInForm(text);
  }

  get bridges(): readonly Bridge[] {
    this.cachedBridges ??= this.columns.flatMap(([{ table, ties }, tie]) =>
      ties.filter(({ target }) => target !== tie.target).flatMap((key) => bridge(table.name, key, tie)),
    );
    return this.cachedBridges;
  }

  /** The known values, by their folded text. */
  get spellings(): ReadonlyMap<string, string> {
    this.cachedSpellings ??= new Map([...this.values].reverse().map((value) => [folded(value), value]));
    return this.cachedSpellings;
  }
}

function formOfType(type: string): Form | undefined {
  return isNumeric(type) ? PLAIN_NUMBER : type === "DATE" ? ISO_DATE : undefined;
}

const foldedCells = new WeakMap<Tie, string[]>();

export function foldedValues(tie: Tie): readonly string[] {
  const values = foldedCells.get(tie) ?? tie.values.map(folded);
  foldedCells.set(tie, values);
  return values;
}

function bridge(table: string, key: Tie, tie: Tie): Bridge[] {
  const values = new Map<string, string | null>();
  for (const [row, text] of foldedValues(key).entries()) {
    const value = tie.values[row];
    if (text && value) values.set(text, values.has(text) && values.get(text) !== value ? null : value);
  }
  const isTelling = values.size >= Math.min(KEY.plenty, Math.max(KEY.fewest, KEY.leastShare * key.values.length));
  return isTelling ? [{ table, key: key.target, values }] : [];
}
