import { DAY, dayNumber, isOnCalendar, MONTHS, type Moment, momentAt, WEEKDAYS } from "./calendar";
import type { DateOrder, MomentReading } from "./language";
import { withoutAccents } from "./steps";

type Written = Extract<MomentReading, { kind: "written" }>;
type Parts = readonly [year: string | undefined, month: string | undefined, day: string | undefined];

const NONE = Number.NaN;
/** The day number of 30 December 1899, from which spreadsheets count. */
const SERIAL_EPOCH = -25_569;

const FOREIGN_MONTHS = [
  "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
  "januar februar marz april mai juni juli august september oktober november dezember",
  "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
  "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
  "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
  "januari februari maart april mei juni juli augustus september oktober november december",
];
const ENGLISH = new Map([
  ...MONTHS.flatMap((name, index) => [name, name.slice(0, 3)].map((form) => [form.toLowerCase(), index + 1] as const)),
  ["sept", 9],
]);
const MONTH_NUMBERS = new Map([
  ...FOREIGN_MONTHS.flatMap((names) => names.split(" ").map((name, index) => [name, index + 1] as const)),
  ...ENGLISH,
]);

const TIME =
  /(?<!\d|(?<!\d{3})[:+])(?:(\d\d?):(\d\d?)(?::(\d\d?)(?:[.,]\d+)?)?|(\d\d?)h(\d\d)|(\d\d?)(?:\.(\d\d))?(?= ?[ap]\.?m\b))(?!\d)(?: ?([ap])(?:\.?m)?\b)?/i;
const YEAR_FIRST = /(?<!\d)(\d{4})(?:([-/. _])(\d\d?)\2|年(\d\d?)月)(\d\d?)(?!\d)/;
const NUMERIC = /(?<!\d)(\d\d?)([-/. _])(\d\d?)\2(\d{4}|\d\d)(?!\d)/;
const COMPACT = /(?<![\d.])(\d{8}|\d{6}(?!\d))(?:[T_ -]?(\d\d)(\d\d)(\d\d)?)?(?!\d)/;
const PARTIAL = /^\s*(\d{1,4})[-/](\d{1,4})\s*$/;
const NAME = /[a-zà-ÿ]{3,}/gi;
const BEFORE_NAME = /(?<!\d)(\d{4}|\d\d?)(?:st|nd|rd|th|er)?(?: of| de)?[-/., ]*$/i;
const AFTER_NAME =
  /^[-/., ]*(?:de |the )?(')?(\d{4}|\d\d?)(?!\d)(?:st|nd|rd|th)?(?:[-/., ]+(?:[A-Z]{3,4} |[-+]\d{4} )?'?(\d{4}|\d\d)(?!\d))?/;

export function writtenIn(order: DateOrder): MomentReading {
  return { kind: "written", order, pivot: 69 };
}

/** Gives undefined where the text holds no date or time, or one that cannot be, such as 31 February. */
export function readMoment(text: string, reading: MomentReading): Moment | undefined {
  if (reading.kind === "written") return readWritten(text, reading);
  if (reading.kind === "year-day") return readYearAndDay(text);
  if (!/^\s*\d+(\.\d+)?\s*$/.test(text)) return undefined;
  const number = Number(text);
  switch (reading.kind) {
    case "month":
      return MONTHS[number - 1] ? { year: NONE, month: number, day: NONE, second: NONE } : undefined;
    case "year-month": {
      const moment = { year: Math.floor(number / 100), month: number % 100, day: NONE, second: NONE };
      return /^(19|20)\d{4}$/.test(text) && isOnCalendar(moment) ? moment : undefined;
    }
    case "hour":
      return number < 24 ? timeAlone(Math.round(3600 * number)) : undefined;
    case "clock": {
      const [, hour, minute, second = 0] = /^(\d\d?)\.?(\d\d)(\d\d)?$/.exec(text.trim().padStart(3, "0")) ?? [];
      return timeAlone(secondOf(Number(hour), Number(minute), Number(second)));
    }
    case "unix":
      return number >= 1e8 && number < 1e13
        ? sinceEpoch(Math.floor(number < 1e11 ? number : number / 1000))
        : undefined;
    case "serial":
      return number > 60 && number < 1e5 ? sinceEpoch(Math.round((number + SERIAL_EPOCH) * DAY)) : undefined;
  }
}

function readYearAndDay(text: string): Moment | undefined {
  const [, year, day] = /^((?:19|20)\d\d)-?(\d{3})$/.exec(text) ?? [];
  const moment = momentAt(dayNumber(Number(year), 1, Number(day)), NONE);
  return moment.year === Number(year) ? moment : undefined;
}

function sinceEpoch(seconds: number): Moment {
  const days = Math.floor(seconds / DAY);
  return momentAt(days, seconds - days * DAY);
}

function timeAlone(second: number): Moment | undefined {
  return Number.isNaN(second) ? undefined : { year: NONE, month: NONE, day: NONE, second };
}

function secondOf(hour: number, minute: number, second: number, meridiem?: string): number {
  if (hour > (meridiem ? 12 : 23) || minute > 59 || second > 59) return NONE;
  const ofDay = meridiem ? (hour % 12) + (meridiem.toLowerCase() === "p" ? 12 : 0) : hour;
  return 3600 * ofDay + 60 * minute + second;
}

function readWritten(text: string, { order, pivot }: Written): Moment | undefined {
  const time = TIME.exec(text);
  const rest = time ? `${text.slice(0, time.index)} ${text.slice(time.index + time[0].length)}` : text;
  let second = time
    ? secondOf(
        Number(time[1] ?? time[4] ?? time[6]),
        Number(time[2] ?? time[5] ?? time[7] ?? 0),
        Number(time[3] ?? 0),
        time[8],
      )
    : NONE;
  let parts = separated(rest, order) ?? named(rest) ?? partial(rest, order);
  const compact = parts ? null : COMPACT.exec(rest);
  if (compact) {
    parts = unpacked(compact[1] ?? "", order);
    if (compact[2]) second = secondOf(Number(compact[2]), Number(compact[3]), Number(compact[4] ?? 0));
  }
  if (!parts) return withoutDate(rest, second);
  const [year, month, day] = parts;
  const century = year?.length === 2 ? (Number(year) < pivot ? 2000 : 1900) : 0;
  const moment = { year: century + Number(year), month: Number(month), day: Number(day), second };
  return isOnCalendar(moment) ? moment : undefined;
}

function withoutDate(text: string, second: number): Moment | undefined {
  const name = text.trim().replace(/[.,]$/, "").toLowerCase();
  const weekday = name.length < 3 ? -1 : WEEKDAYS.findIndex((day) => day.toLowerCase().startsWith(name));
  return weekday < 0 ? timeAlone(second) : { year: NONE, month: NONE, day: NONE, second, weekday };
}

function inOrder(order: DateOrder, separator: string | undefined, [first, second, third]: Parts): Parts {
  if (order === "ymd") return [first, second, third];
  return order === "mdy" || (order === "us-slashes" && separator === "/")
    ? [third, first, second]
    : [third, second, first];
}

function separated(text: string, order: DateOrder): Parts | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [iso[1], iso[3] ?? iso[4], iso[5]];
  const match = NUMERIC.exec(text);
  return match ? inOrder(order, match[2], [match[1], match[3], match[4]]) : undefined;
}

function unpacked(digits: string, order: DateOrder): Parts {
  // No month is 19 or 20, so eight digits that can be read with the year first can be read in no other way.
  const isYearFirst = order === "ymd" || /^(19|20)\d\d(0\d|1[0-2])\d\d$/.test(digits);
  if (isYearFirst) return [digits.slice(0, -4), digits.slice(-4, -2), digits.slice(-2)];
  return inOrder(order, "", [digits.slice(0, 2), digits.slice(2, 4), digits.slice(4)]);
}

function partial(text: string, order: DateOrder): Parts | undefined {
  const [, first, second] = PARTIAL.exec(text) ?? [];
  if (!first || !second) return undefined;
  if (first.length === 4) return [first, second, undefined];
  if (second.length === 4) return [second, first, undefined];
  return order === "ymd" ? undefined : inOrder(order, "/", [first, second, undefined]);
}

function named(text: string): Parts | undefined {
  for (const { 0: word, index } of text.matchAll(NAME)) {
    const name = word.toLowerCase();
    const number = MONTH_NUMBERS.get(/[à-ÿ]/.test(name) ? withoutAccents(name) : name);
    if (!number) continue;
    const month = String(number);
    const before = BEFORE_NAME.exec(text.slice(Math.max(0, index - 16), index))?.[1];
    const [, apostrophe, after, last] = AFTER_NAME.exec(text.slice(index + word.length)) ?? [];
    if (before) return before.length === 4 ? [before, month, after] : [after, month, before];
    if (after) return apostrophe || after.length === 4 ? [after, month, undefined] : [last, month, after];
    // With no number beside it, "may" in a sentence is no month.
    if (ENGLISH.has(name) && text.trim().length <= word.length + 1) return [undefined, month, undefined];
  }
  return undefined;
}
