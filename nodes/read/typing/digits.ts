import { type Sql, sql } from "@/engine/sql";
import type { Survey } from "./survey";

/** How a column's numbers are written. */
export interface Digits {
  /** The most digits before the point, and after it. */
  readonly units: number;
  readonly scale: number;
  readonly hasPower: boolean;
  /** Whether every value ends in `.0`. */
  readonly isWhole: boolean;
  readonly looksLikeCode: boolean;
  /** Whether two values differ only in zeros at the end. */
  hasTwins(): Promise<boolean>;
}

export function isPlainNumber(text: string): boolean {
  return /^-?\d+(\.\d+)?$/.test(text);
}

/** `plain` is `text` with a point, a leading minus and no thousands marks. */
export async function surveyDigits(text: Sql, plain: Sql, survey: Survey): Promise<Digits> {
  const places = sql`strlen(split_part(${plain}, '.', 2))`;
  const [units, scale, leastScale, hasPower, endsInZero, isWhole, looksLikeCode] = await Promise.all([
    survey.number(sql`max(strlen(ltrim(split_part(${plain}, '.', 1), '-')))`),
    survey.number(sql`max(${places})`),
    survey.number(sql`min(nullif(${places}, 0))`),
    survey.number(sql`bool_or(${text} ilike '%e%')`),
    survey.number(sql`bool_or(${plain} like '%.%0')`),
    survey.holds(text, sql`${plain} like '%.0'`),
    survey.number(sql`bool_or(contains(${text}, ' ') or ${text} like '%.%.%.%')`),
  ]);
  const twins = sql`count(distinct if(${places} > 0, ${plain}, null)) - count(distinct if(${places} > 0, rtrim(${plain}, '0'), null))`;
  const hasTwins = async (): Promise<boolean> =>
    endsInZero > 0 && leastScale < scale && (await survey.number(twins)) > 0;
  return { units, scale, hasPower: hasPower > 0, isWhole, looksLikeCode: looksLikeCode > 0, hasTwins };
}

/** The same with no query, for plain numbers that are at hand. */
export function digitsOf(values: readonly string[]): Digits {
  const fractions = new Set(values.filter((value) => value.includes(".")));
  const most = (length: (value: string) => number): number =>
    values.reduce((top, value) => Math.max(top, length(value)), 0);
  const point = (value: string): number => (fractions.has(value) ? value.indexOf(".") : value.length);
  return {
    units: most((value) => point(value) - Number(value.startsWith("-"))),
    scale: most((value) => value.length - point(value) - 1),
    hasPower: false,
    isWhole: values.every((value) => value.endsWith(".0")),
    looksLikeCode: false,
    hasTwins: async () => new Set([...fractions].map((value) => value.replace(/0+$/, ""))).size < fractions.size,
  };
}
