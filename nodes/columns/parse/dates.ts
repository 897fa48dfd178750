import { joined, type Sql, sql } from "@/engine/sql";
import { COMPACT_DATE, DATE_SPELLINGS } from "../../read/typing/dates";
import { chooseRival, readAs, type Values } from "./rivals";
import type { Parsing } from "./settings";

type Dating = Extract<Parsing, { as: "date" | "timestamp" }>;

const TEXT = sql`text`;
const WITH_OFFSET = String.raw`\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d(:?\d\d)?)`;
const CLOCK_FORMATS = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I%p", "%I:%M%p", "%I:%M:%S%p"];

/** Milliseconds in one unit, and the count at the start of 1970. */
const COUNTS = {
  "spreadsheet-days": { unit: 86_400_000, epoch: 25_569 },
  "unix-seconds": { unit: 1000, epoch: 0 },
  "unix-milliseconds": { unit: 1, epoch: 0 },
};

/** A query for `text` and `value`, which is null where the text is no date. */
export async function readDates(values: Values, parsing: Dating): Promise<Sql> {
  const { as, format, counted } = parsing;
  const readings = format ? [sql`try_strptime(text, ${format})::timestamp`] : await usualReadings(values, parsing);
  if (counted) {
    const { unit, epoch } = COUNTS[counted];
    readings.unshift(sql`try(epoch_ms(((try_cast(text as double) - ${epoch}) * ${unit})::bigint))`);
  }
  // The year is checked because, with %Y, strptime takes 24 for the year 24.
  const moments = readings.map((reading) => sql`try_cast(${reading} as timestamp)`);
  return sql`
    select text, ${as === "date" ? sql`moment::date` : sql`moment`} as value
    from (select text, coalesce(${joined(moments)}) as moment from ${values.rows})
    where year(moment) between 100 and 9999`;
}

async function usualReadings(values: Values, { as, dateOrder }: Dating): Promise<Sql[]> {
  const [dayFirst, monthFirst] = DATE_SPELLINGS.filter(({ choice, needsSetting }) => choice && !needsSetting);
  const ordered = dateOrder
    ? DATE_SPELLINGS.filter(({ choice }) => choice?.setting.dateOrder === dateOrder)
    : dayFirst && monthFirst
      ? [await chooseRival(values, TEXT, dayFirst, monthFirst)]
      : [];
  const spellings = [...DATE_SPELLINGS.filter(({ choice }) => !choice), COMPACT_DATE, ...ordered];
  const zoned =
    as === "date"
      ? sql`try_cast(left(text, 10) as date)`
      : sql`try_cast(regexp_replace(text, '^(.{16})( ?[Z+-])', '\\1:00\\2') as timestamptz)`;
  return [
    sql`case when regexp_full_match(text, ${WITH_OFFSET}) then ${zoned} end`,
    ...spellings.map((spelling) => readAs(spelling, TEXT)),
  ];
}

export function readTimes({ rows }: Values): Sql {
  return sql`select text, try_strptime(replace(text, ' ', ''), [${joined(CLOCK_FORMATS)}])::time as value from ${rows}`;
}
