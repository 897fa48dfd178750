import { writeMoment } from "../calendar";
import type { Adjustment, MomentPiece } from "../language";
import { ROUNDINGS } from "./numbers";
import { counted, quoted } from "./phrases";
import { CASE_WORDS } from "./text";

const READINGS = {
  dmy: "taking 3/4 as 3 April",
  mdy: "taking 3/4 as March 4",
  ymd: "year first",
  "us-slashes": "taking 3/4 as March 4 and 3.4 as 3 April",
  month: "a month's number",
  "year-month": "year and month",
  "year-day": "year and day of the year",
  hour: "in hours",
  clock: "hours and minutes",
  unix: "Unix time",
  serial: "a spreadsheet's day number",
} as const;
const PERIODS = { week: "week", "sunday-week": "week from Sunday", month: "month", quarter: "quarter" } as const;
/** Fields that a specimen alone would not explain. */
const NAMED: Readonly<Record<string, string>> = {
  Q: "its quarter",
  Qo: "its quarter",
  Mi: "its month's initial",
  unix: "Unix time",
  hours: "hours since midnight",
  half: "its half of the year",
  W: "its ISO week",
  WW: "its ISO week",
  w: "its week of the year",
  DDD: "its day of the year",
  DDDD: "its day of the year",
  E: "its weekday, from Monday as 1",
  e: "its weekday, from Sunday as 1",
  minutes: "minutes since midnight",
  seconds: "seconds since midnight",
};
const SPECIMEN = { year: 2031, month: 9, day: 7, second: 17 * 3600 + 4 * 60 + 56 };

export function momentWords({ reading, adjustment, format, style }: MomentPiece, text: string): string {
  const fields = format.filter((item) => typeof item === "string");
  const isTime = fields.every((field) =>
    writeMoment({ ...SPECIMEN, year: Number.NaN, month: Number.NaN, day: Number.NaN }, [field]),
  );
  const how = reading.kind === "written" ? (isTime ? "" : READINGS[reading.order]) : READINGS[reading.kind];
  const named = fields.flatMap((field) => NAMED[field] ?? []);
  return [
    `the ${isTime ? "time" : "date"} in ${text}${how && ` (${how})`}`,
    ...(adjustment ? adjustmentWords(adjustment) : []),
    named.length === format.length
      ? `as ${named.join(" and ")}`
      : `in the form ${quoted(writeMoment(SPECIMEN, format))}`,
    ...(named.length < format.length ? named.map((name) => `with ${name}`) : []),
    ...(style ? [CASE_WORDS[style]] : []),
  ].join(", ");
}

function shift(add: number, unit: string): string[] {
  return add === 0 ? [] : [`${add > 0 ? "plus" : "minus"} ${counted(Math.abs(add), unit)}`];
}

function adjustmentWords(adjustment: Adjustment): string[] {
  switch (adjustment.kind) {
    case "days":
      return shift(adjustment.add, "day");
    case "months":
      return shift(adjustment.add, "month");
    case "minutes": {
      const { direction, step, add } = adjustment;
      const span = step % 60 === 0 ? counted(step / 60, "hour") : counted(step, "minute");
      return [
        ...(step ? [`${ROUNDINGS[direction]} to ${span}`] : []),
        ...(add % 60 === 0 ? shift(add / 60, "hour") : shift(add, "minute")),
      ];
    }
    case "period": {
      const { period, next, add } = adjustment;
      if (next && add === -1) return [`moved to the end of its ${PERIODS[period]}`];
      return [`moved to the start of ${next ? "the next" : "its"} ${PERIODS[period]}`, ...shift(add, "day")];
    }
  }
}
