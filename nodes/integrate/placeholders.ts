import { joined, type Sql, sql } from "@/engine/sql";

/** Spellings of "no value" that are never a value. Letter case counts: Null is a surname. */
const BLANKS = ["", "null", "NULL", "(null)", "\\N", "n/a", "N/A", "N/a", "#N/A", "NaN", "undefined", "-", "--", "?"];

/** Words that usually mean "no value", but can be one: NA is also Namibia. */
const STAND_INS = [
  ...["null", "na", "n.a.", "none", "nil", "unknown", "missing", "tbd", "tba", "blank", "(blank)", "empty", "xxx"],
  ...["not available", "not applicable", "not known", "not provided", "not given", "no data", "---", "???", "."],
  ...["–", "—", "－", "0000-00-00", "000-000-0000", "0000000000"],
];

/** Matches at least all of these. One pass of it clears most texts, in far less time than trimming them takes. */
const EITHER = `(?i)\\pZ*(${[...BLANKS, ...STAND_INS].map((text) => `\\Q${text}\\E`).join("|")})\\pZ*`;

/** How far a text stands for a real value. The lowest on offer is preferred. */
export const STANDING = { real: 0, standIn: 1, blank: 2 } as const;

export function standingOf(text: Sql): Sql {
  return sql`case
    when strlen(${text}) > 16 and ${text} not like ' %' then ${STANDING.real}
    when not regexp_full_match(${text}, ${EITHER}) then ${STANDING.real}
    when ${text} is null or trim(${text}) in (${joined(BLANKS)}) then ${STANDING.blank}
    when lower(trim(${text})) in (${joined(STAND_INS)}) then ${STANDING.standIn}
    else ${STANDING.real} end`;
}

/** `standingOf`, for a text that is in memory. */
export function standingOfText(text: string): (typeof STANDING)[keyof typeof STANDING] {
  const trimmed = text.trim();
  if (trimmed.length > 16) return STANDING.real;
  if (BLANKS.includes(trimmed)) return STANDING.blank;
  return STAND_INS.includes(trimmed.toLowerCase()) ? STANDING.standIn : STANDING.real;
}
