import { decimalOf, isIntegerType } from "@/core/column-kind";
import { raw, type Sql, sql } from "../sql";

const DAY = String.raw`\d{4,}-\d\d-\d\d`;
const CLOCK = String.raw`\d\d:\d\d(:\d\d(\.\d{1,6}0*)?)?`;

const SPELLINGS: Readonly<Record<string, string>> = {
  BOOLEAN: "(?i)[01tf]|true|false",
  DATE: `${DAY}|-?infinity`,
  TIME: CLOCK,
  TIMESTAMP: `${DAY}([ T]${CLOCK})?|-?infinity`,
  "TIMESTAMP WITH TIME ZONE": String.raw`${DAY}([ T]${CLOCK}(Z|[+-]\d\d(:?\d\d)?)?)?|-?infinity`,
};

/** Whether a text is exactly a value of a type. A cast alone is no test: it rounds, and drops a time or a zone. */
export function spells(text: Sql, type: string): Sql {
  const scale = isIntegerType(type) ? 0 : decimalOf(type)?.scale;
  const pattern = scale === undefined ? SPELLINGS[type] : String.raw`[+-]?\d+(\.\d{0,${scale}}0*)?`;
  const casts = sql`try_cast(${text} as ${raw(type)}) is not null`;
  return pattern ? sql`(regexp_full_match(${text}, ${pattern}) and ${casts})` : casts;
}
