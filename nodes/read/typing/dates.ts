import { joined, type Sql, sql } from "@/engine/sql";
import type { DateOrder } from "../settings";
import { type Spelling, simpleSpelling, whole } from "./spelling";

const ISO_DAY = "\\d{4}-\\d\\d-\\d\\d";
const CLOCK = "(?:[01]\\d|2[0-3]):\\d\\d";
const SECONDS = ":\\d\\d(?:\\.\\d{1,6}0*)?";
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const TIME = "(?:,? |T)\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?(?: ?[ap]m)?";
const TIME_FORMATS = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p", "%I:%M:%S.%f%p"];
const ORDERS: Record<DateOrder, string> = { dmy: "Day first", mdy: "Month first", ymd: "Year first" };

function numeric(first: string, middle: string, last: string): string {
  return ["/", "-", "\\."].map((between) => [first, middle, last].join(between)).join("|");
}

const [SHORT, YEAR] = ["\\d\\d?", "\\d{4}"];
// With points, every part needs its two digits: 1.2.10 and 2024.1.5 are versions.
const SHORT_YEAR = `${SHORT}/${SHORT}/\\d\\d|\\d\\d-\\d\\d-\\d\\d|\\d\\d\\.\\d\\d\\.\\d\\d`;

/** In order of preference. A time with an offset from UTC has no type that would keep the offset, so it stays text. */
export const DATE_SPELLINGS: readonly Spelling[] = [
  simpleSpelling("date", ISO_DAY, (text) => sql`try_cast(${text} as date)`),
  simpleSpelling("date", `${ISO_DAY}(?:[ T]${CLOCK}(?:${SECONDS})?)?`, (text) => sql`try_cast(${text} as timestamp)`),
  simpleSpelling(
    "date",
    `${ISO_DAY}[ T]${CLOCK}${SECONDS}(?:Z|\\+00(?::?00)?)`,
    (text) => sql`try_cast(${text} as timestamptz)`,
  ),
  simpleSpelling("date", CLOCK + SECONDS, (text) => sql`try_cast(${text} as time)`),
  spelled(`${YEAR}/${SHORT}/${SHORT}|${YEAR}-${SHORT}-${SHORT}|${YEAR}\\.\\d\\d\\.\\d\\d`, ["%Y %m %d"]),
  spelled(`${SHORT}\\.?[- /]${MONTH},?[- /]${YEAR}|${MONTH} ${SHORT},? ${YEAR}`, [
    "%d %b %Y",
    "%d %B %Y",
    "%b %d %Y",
    "%B %d %Y",
  ]),
  spelled(numeric(SHORT, SHORT, YEAR), ["%d %m %Y"], "dmy"),
  spelled(numeric(SHORT, SHORT, YEAR), ["%m %d %Y"], "mdy"),
  withShortYear(SHORT_YEAR, "%d %m %y", "dmy"),
  withShortYear(SHORT_YEAR, "%m %d %y", "mdy"),
  withShortYear(SHORT_YEAR, "%y %m %d", "ymd"),
  withShortYear(`${SHORT}[- /][a-z]{3}[- /]\\d\\d`, "%d %b %y", "dmy"),
];

/** 20240131 is a number, unless the column is said to hold dates. */
export const COMPACT_DATE = simpleSpelling("date", "\\d{8}", (text) => sql`try_strptime(${text}, '%Y%m%d')::date`);

/** The century is a guess, so someone has to agree to it. */
function withShortYear(pattern: string, format: string, order: DateOrder): Spelling {
  const choice = { label: `${ORDERS[order]}, 1969 to 2068`, setting: { dateOrder: order } };
  return { ...spelled(pattern, [format], order), choice, needsSetting: true };
}

/** A date, with or without a time of day. `formats` have one space between the date's parts. */
function spelled(pattern: string, formats: readonly string[], order?: DateOrder): Spelling {
  const day = (text: Sql): Sql => {
    const parts = sql`regexp_replace(regexp_extract(${text}, ${`^(?:${pattern})`}, 0, 'i'), '[-/., ]+', ' ', 'g')`;
    return sql`try_strptime(replace(lower(${parts}), 'sept ', 'sep '), [${joined(formats)}])::date`;
  };
  const read = (text: Sql): Sql => {
    const clock = sql`replace(regexp_extract(${text}, '\\d\\d?:.*'), ' ', '')`;
    return sql`${day(text)} + if(contains(${text}, ':'), try_strptime(${clock}, [${joined(TIME_FORMATS)}])::time, time '00:00')`;
  };
  return {
    family: "date",
    pattern: whole(`(?:${pattern})(?:${TIME})?`),
    choice: order && { label: ORDERS[order], setting: { dateOrder: order } },
    read,
    async convert(text, survey) {
      const hasTimes = await survey.number(sql`bool_or(contains(${text}, ':'))`);
      return { value: hasTimes ? read(text) : day(text), remark: order && `was read ${ORDERS[order].toLowerCase()}` };
    },
  };
}
