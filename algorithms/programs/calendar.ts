import type { Adjustment, Field, MomentFormat, Period } from "./language";
import { ordinalSuffix, rounded } from "./numbers";

/** A date, a time of day or both, as written, in no time zone. A part that was not given is NaN. */
export type Moment = {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly second: number;
  /** Set where only a weekday was given. Monday is 0. */
  readonly weekday?: number;
};

export const DAY = 86_400;
export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
export const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

/** Days since 1970. Months and days beyond their range carry over. */
export function dayNumber(year: number, month: number, day: number): number {
  return Date.UTC(year, month - 1, day) / (DAY * 1000);
}

function daysOf({ year, month, day }: Moment): number {
  return dayNumber(year, month, day);
}

export function momentAt(days: number, second: number): Moment {
  const date = new Date(days * DAY * 1000);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate(), second };
}

export function isOnCalendar({ year, month, day }: Moment): boolean {
  if (month < 1 || month > 12 || day < 1 || year < 1000) return false;
  const leapIfUnknown = year || 2000;
  return !(day > 28 && day > dayNumber(leapIfUnknown, month + 1, 1) - dayNumber(leapIfUnknown, month, 1));
}

function remainder(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

/** Monday is 0. */
function weekday(moment: Moment): number {
  return moment.weekday ?? remainder(daysOf(moment) + 3, 7);
}

function startOf(moment: Moment, period: Period, next: boolean): number {
  const turns = Number(next);
  switch (period) {
    case "week":
      return daysOf(moment) - weekday(moment) + 7 * turns;
    case "sunday-week":
      return daysOf(moment) - ((weekday(moment) + 1) % 7) + 7 * turns;
    case "month":
      return dayNumber(moment.year, moment.month + turns, 1);
    case "quarter":
      return dayNumber(moment.year, moment.month - ((moment.month - 1) % 3) + 3 * turns, 1);
  }
}

export function adjusted(moment: Moment, adjustment: Adjustment): Moment {
  switch (adjustment.kind) {
    case "days":
      return momentAt(daysOf(moment) + adjustment.add, moment.second);
    case "months": {
      const first = dayNumber(moment.year, moment.month + adjustment.add, 1);
      const last = dayNumber(moment.year, moment.month + adjustment.add + 1, 0);
      return momentAt(Math.min(first + moment.day - 1, last), moment.second);
    }
    case "period":
      return momentAt(startOf(moment, adjustment.period, adjustment.next) + adjustment.add, moment.second);
    case "minutes": {
      const { direction, step, add } = adjustment;
      const second = (step ? rounded(moment.second, direction, 60 * step) : moment.second) + 60 * add;
      if (second >= 0 && second < DAY) return { ...moment, second };
      return momentAt(daysOf(moment) + Math.floor(second / DAY), remainder(second, DAY));
    }
  }
}

function digits(value: number, width = 1): string {
  return Number.isNaN(value) ? "" : String(Math.floor(value)).padStart(width, "0");
}

function dayOfYear(moment: Moment): number {
  return daysOf(moment) - dayNumber(moment.year, 1, 0);
}

/** An ISO week belongs to the year of its Thursday. */
function thursdayOf(moment: Moment): Moment {
  return momentAt(daysOf(moment) - weekday(moment) + 3, 0);
}

const week = (moment: Moment): number => Math.ceil(dayOfYear(thursdayOf(moment)) / 7);
const twelveHour = ({ second }: Moment): number => ((Math.floor(second / 3600) + 11) % 12) + 1;
const meridiem = ({ second }: Moment): string => ["AM", "PM"][Math.floor(second / (DAY / 2))] ?? "";

/** Each gives the empty text if the moment lacks that part. */
export const FIELDS: Readonly<Record<Field, (moment: Moment) => string>> = {
  YYYY: ({ year }) => digits(year),
  YY: ({ year }) => digits(year % 100, 2),
  GGGG: (moment) => digits(thursdayOf(moment).year),
  half: ({ month }) => digits(Math.ceil(month / 6)),
  Q: ({ month }) => digits(Math.ceil(month / 3)),
  Qo: ({ month }) => (month ? Math.ceil(month / 3) + ordinalSuffix(Math.ceil(month / 3)) : ""),
  unix: (moment) => digits(daysOf(moment) * DAY + (moment.second || 0)),
  Mi: ({ month }) => MONTHS[month - 1]?.charAt(0) ?? "",
  MMMM: ({ month }) => MONTHS[month - 1] ?? "",
  MMM: ({ month }) => MONTHS[month - 1]?.slice(0, 3) ?? "",
  MM: ({ month }) => digits(month, 2),
  M: ({ month }) => digits(month),
  WW: (moment) => digits(week(moment), 2),
  W: (moment) => digits(week(moment)),
  DDDD: (moment) => digits(dayOfYear(moment), 3),
  DDD: (moment) => digits(dayOfYear(moment)),
  DD: ({ day }) => digits(day, 2),
  D: ({ day }) => digits(day),
  Do: ({ day }) => (day ? day + ordinalSuffix(day) : ""),
  dddd: (moment) => WEEKDAYS[weekday(moment)] ?? "",
  ddd: (moment) => WEEKDAYS[weekday(moment)]?.slice(0, 3) ?? "",
  dd: (moment) => WEEKDAYS[weekday(moment)]?.slice(0, 2) ?? "",
  e: (moment) => digits(((weekday(moment) + 1) % 7) + 1),
  w: (moment) => digits(Math.ceil((dayOfYear(moment) + ((weekday({ ...moment, month: 1, day: 1 }) + 1) % 7)) / 7)),
  E: (moment) => digits(weekday(moment) + 1),
  HH: ({ second }) => digits(second / 3600, 2),
  H: ({ second }) => digits(second / 3600),
  kk: ({ second }) => digits((second === 0 ? DAY : second) / 3600, 2),
  k: ({ second }) => digits((second === 0 ? DAY : second) / 3600),
  hours: ({ second }) => (Number.isNaN(second) ? "" : String(Math.round(second / 36) / 100)),
  hh: (moment) => digits(twelveHour(moment), 2),
  h: (moment) => digits(twelveHour(moment)),
  mm: ({ second }) => digits((second / 60) % 60, 2),
  m: ({ second }) => digits((second / 60) % 60),
  ss: ({ second }) => digits(second % 60, 2),
  A: meridiem,
  a: (moment) => meridiem(moment).toLowerCase(),
  "A.M.": (moment) => meridiem(moment).replace(/./g, "$&."),
  "a.m.": (moment) => meridiem(moment).replace(/./g, "$&.").toLowerCase(),
  P: (moment) => meridiem(moment).slice(0, 1),
  p: (moment) => meridiem(moment).slice(0, 1).toLowerCase(),
  minutes: ({ second }) => digits(second / 60),
  seconds: ({ second }) => digits(second),
};

export function writeMoment(moment: Moment, format: MomentFormat): string {
  let text = "";
  for (const item of format) {
    const part = typeof item === "string" ? FIELDS[item](moment) : item.text;
    if (!part) return "";
    text += part;
  }
  return text;
}
