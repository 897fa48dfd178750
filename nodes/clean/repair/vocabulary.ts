import { append } from "@/algorithms/grouping";
import type { Field } from "../rules/field";
import { templateOf } from "../rules/forms";
import type { Sheet } from "../rules/sheet";
import { Lexicon } from "./lexicon";

/** The rows that make a value one of its column's words. */
export const LEAST_OF_A_WORD = 4;
const LEAST_COVERAGE = 0.6;
const MOST_WORDS = 100_000;

interface Vocabulary {
  /** By template: how many rows have it, and in which values. */
  readonly rows: ReadonlyMap<string, number>;
  readonly codes: ReadonlyMap<string, readonly number[]>;
  /** The templates in reference tables. */
  readonly listed: ReadonlySet<string>;
  readonly lexicon: Lexicon;
}

/** Undefined for a column whose values seldom repeat, such as names of people. */
export function vocabularyOf({ references }: Sheet, field: Field): Vocabulary | undefined {
  const { dictionary } = field;
  const known = references.flatMap(({ fields }) => fields.get(field.name) ?? []);
  const hasNumbers = field.sample(200).some((text) => /\d/.test(text));
  if (known.length === 0 && !hasNumbers && field.distinct > (1 - LEAST_COVERAGE / 2) * field.filled) return undefined;
  const rows = new Map<string, number>();
  const codes = new Map<string, number[]>();
  const listed = new Set<string>();
  for (let code = 0; code < dictionary.texts.length; code++) {
    const [held, isListed] = [field.count(code), known.some((other) => other.count(code) > 0)];
    if ((held === 0 && !isListed) || dictionary.standIns.has(code)) continue;
    const template = templateOf(dictionary.texts[code] ?? "");
    if (isListed) listed.add(template);
    if (held === 0) continue;
    rows.set(template, (rows.get(template) ?? 0) + held);
    append(codes, template, code);
  }
  const common = [...rows].filter(([template, held]) => held >= LEAST_OF_A_WORD || listed.has(template));
  if (common.reduce((sum, [, held]) => sum + held, 0) < LEAST_COVERAGE * field.filled) return undefined;
  const words = new Set([...common.map(([template]) => template), ...listed]);
  return words.size > MOST_WORDS ? undefined : { rows, codes, listed, lexicon: new Lexicon([...words].sort()) };
}
