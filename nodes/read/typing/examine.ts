import { joined, type Sql, sql } from "@/engine/sql";
import type { ExtractedColumn } from "../extract";
import type { ColumnSetting } from "../settings";
import { COMPACT_DATE, DATE_SPELLINGS } from "./dates";
import { decimalSpelling, INTEGER } from "./numbers";
import { matches, type Spelling, simpleSpelling } from "./spelling";
import type { Survey } from "./survey";

const BOOLEAN = simpleSpelling("other", "true|false", (text) => sql`try_cast(${text} as boolean)`);
const POINT = decimalSpelling("point", false);
const ALL = [INTEGER, POINT, decimalSpelling("comma", false), BOOLEAN, ...DATE_SPELLINGS];
const FORCED = {
  text: [],
  number: [INTEGER, decimalSpelling("point", true), decimalSpelling("comma", true)],
  date: [...DATE_SPELLINGS, COMPACT_DATE],
};
const SPACES = " \t\r\n";
const NEARLY_ALL = 0.8;

export interface Subject extends ExtractedColumn {
  readonly cell: Sql;
  readonly sample: readonly (string | null)[];
  readonly setting?: ColumnSetting;
}

/** What a whole column turned out to hold. */
export interface Examined extends Subject {
  /** Its text, without spaces around it and with accents in composed form. */
  readonly text: Sql;
  readonly tidied: number;
  readonly isEmpty: boolean;
  /** The spellings that every value fits. */
  readonly fitting: readonly Spelling[];
  /** A value that keeps it from the type that was set for it, or that most of its values have. */
  readonly misfit?: string;
}

/** A sample picks the spellings that are worth trying; the whole column decides. */
export async function examine(subject: Subject, survey: Survey, asWritten: boolean): Promise<Examined> {
  const { cell, holds, setting } = subject;
  if (holds === "typed" || (asWritten && !setting?.type)) {
    const isEmpty = subject.sample.every((value) => value === null) && (await survey.number(sql`count(${cell})`)) === 0;
    return { ...subject, text: sql`${cell}::varchar`, tidied: 0, isEmpty, fitting: [] };
  }
  const values = subject.sample.flatMap((value) => value?.trim() || []);
  const allowed = spellingsFor(subject);
  const candidates = allowed.filter(({ pattern }) => values.every((value) => pattern.test(value)));
  const { tidy, isUntidy } = tidying(cell);

  // Most columns are tidy, so the same scan that finds out can try the spellings.
  let [tidied, found] = await Promise.all([
    survey.known(cell)?.every(isTidy) ? 0 : survey.number(sql`count_if(${isUntidy})`),
    tryAll(cell, candidates, values, survey),
  ]);
  const text = tidied > 0 ? tidy : cell;
  if (tidied > 0 && (candidates.length > 0 || values.length === 0))
    found = await tryAll(text, candidates, values, survey);
  const examined = { ...subject, text, tidied, ...found };
  if (found.fitting.length > 0 || found.isEmpty || allowed.length === 0) return examined;
  const { spelling, share } = nearestOf(allowed, values);
  if (!setting?.type && share < NEARLY_ALL) return examined;
  const sampled = values.find((value) => !spelling.pattern.test(value));
  return { ...examined, misfit: sampled ?? (await survey.example(text, sql`(${fits(text, spelling)}) is not true`)) };
}

function isTidy(value: string): boolean {
  return value === value.trim() && (!/\P{ASCII}/u.test(value) || value === value.normalize());
}

function tidying(cell: Sql): { tidy: Sql; isUntidy: Sql } {
  const tidied = sql`nfc_normalize(trim(${cell}, ${`${SPACES}\u00a0`}))`;
  // Trimming costs ten times what these tests do, and few cells pass them.
  const endings = joined(
    [...SPACES].map((space) => sql`suffix(${cell}, ${space})`),
    " or ",
  );
  const isSuspect = sql`${cell} < '!' or ${endings} or length(${cell}) < strlen(${cell})`;
  return {
    tidy: sql`if(${isSuspect}, nullif(${tidied}, ''), ${cell})`,
    isUntidy: sql`if(${isSuspect}, ${tidied} <> ${cell}, false)`,
  };
}

/** The spelling that most of a sample has. Integers are passed over, since a fraction among them is no misfit. */
function nearestOf(allowed: readonly Spelling[], values: readonly string[]): { spelling: Spelling; share: number } {
  const shares = allowed.map((spelling) => ({
    spelling,
    share: values.filter((value) => spelling.pattern.test(value)).length / Math.max(1, values.length),
  }));
  return (
    shares.filter(({ spelling }) => spelling !== INTEGER).sort((a, b) => b.share - a.share)[0] ?? {
      spelling: INTEGER,
      share: 0,
    }
  );
}

function spellingsFor({ holds, setting }: Subject): readonly Spelling[] {
  const spellings = setting?.type
    ? FORCED[setting.type]
    : ALL.filter(({ family }) => holds !== "strings" || family === "date");
  const decimal = setting?.decimal ?? (holds === "numbers" ? "point" : undefined);
  return spellings.filter(({ choice }) => {
    const { decimal: mark = decimal, dateOrder: order = setting?.dateOrder } = choice?.setting ?? {};
    return mark === (decimal ?? mark) && order === (setting?.dateOrder ?? order);
  });
}

/** When the first candidate is a plain one, the rest are tried only if it fails. */
async function tryAll(
  text: Sql,
  candidates: readonly Spelling[],
  sampled: readonly string[],
  survey: Survey,
): Promise<{ isEmpty: boolean; fitting: Spelling[] }> {
  const known = survey.known(text);
  const fitting = async (spellings: readonly Spelling[]): Promise<Spelling[]> => {
    const verdicts = await Promise.all(
      spellings.map((spelling) =>
        known && spelling.family !== "date"
          ? known.every((value) => spelling.pattern.test(value))
          : survey.holds(text, fits(text, spelling)),
      ),
    );
    return spellings.filter((_, index) => verdicts[index]);
  };
  const eager = sampled.length === 0 ? 0 : candidates[0]?.choice ? candidates.length : 1;
  const [isEmpty, first] = await Promise.all([
    sampled.length === 0 && survey.number(sql`count(${text})`).then((filled) => filled === 0),
    fitting(candidates.slice(0, eager)),
  ]);
  if (isEmpty) return { isEmpty, fitting: [] };
  return { isEmpty, fitting: first.length > 0 ? first : await fitting(candidates.slice(eager)) };
}

function fits(text: Sql, { family, pattern, read }: Spelling): Sql {
  return family === "date" ? sql`${matches(text, pattern)} and ${read(text)} is not null` : matches(text, pattern);
}
