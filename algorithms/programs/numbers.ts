import { memo } from "../memo";
import type { Calculation, NumberFormat, NumberReading } from "./language";

/** A double holds this many digits exactly. A longer number is not read, rather than read wrongly. */
const MOST_DIGITS = 15;
const MULTIPLIERS: Readonly<Record<string, number>> = {
  ...{ k: 1e3, thousand: 1e3, m: 1e6, mn: 1e6, million: 1e6 },
  ...{ b: 1e9, bn: 1e9, billion: 1e9 },
};
const MULTIPLIER = new RegExp(`^ ?(${Object.keys(MULTIPLIERS).join("|")})(?![a-z])`, "i");

export const PLAIN_READING: NumberReading = { group: ",", decimal: ".", nth: 1, shorthand: false };

const expressionFor = memo((separators: string): RegExp => {
  const [decimal, group] = separators;
  const gap = group === " " ? "[ \u00a0\u202f]" : `[${group}]`;
  const whole = String.raw`[1-9]\d{0,2}(?:${gap}\d{3})+(?!\d)|[1-9]\d?(?:,\d\d)+,\d{3}(?!\d)|\d+|(?<![\w.,])(?=[.]\d)`;
  const sign = String.raw`(?<![\w)%])[-−][$£€¥]?`;
  return new RegExp(String.raw`(${sign})?(${whole})(?:[${decimal}](\d+))?([eE][-+]?\d{1,2}\b)?((?:[.,]\d+)*)`, "g");
});

/** Gives NaN where the text has no such number, or one with other separators. */
export function numberReader({ group, decimal, nth, shorthand }: NumberReading): (text: string) => number {
  const expression = expressionFor(decimal + group);
  return (text) => {
    expression.lastIndex = 0;
    const match = nth === 1 ? expression.exec(text) : [...text.matchAll(expression)].at(nth > 0 ? nth - 1 : nth);
    if (!match) return Number.NaN;
    const [all, sign, whole = "", fraction = "", exponent = "", leftOver] = match;
    const digits = whole.length > 3 ? whole.replace(/\D/g, "") : whole;
    if (leftOver || digits.length > MOST_DIGITS) return Number.NaN;
    const value = Number(`${sign ? "-" : ""}${digits}.${fraction}${exponent}`);
    return shorthand ? spelledOut(value, text.slice(0, match.index), text.slice(match.index + all.length)) : value;
  };
}

function spelledOut(value: number, before: string, after: string): number {
  const multiplier = MULTIPLIERS[MULTIPLIER.exec(after)?.[1]?.toLowerCase() ?? ""] ?? 1;
  const isDebit = (/\(\W?$/.test(before) && /^\w{0,2}\)/.test(after)) || /^-\s*$/.test(after);
  return value * multiplier * (isDebit ? -1 : 1);
}

/** Rounds as on paper: 1.005 is halfway between 1.00 and 1.01, though its double is a little less. */
export function rounded(
  value: number,
  direction: NonNullable<Calculation["round"]>["direction"],
  step: number,
): number {
  const steps = value / step;
  const size = Math.abs(steps);
  const slack = Math.min(size * 1e-15 + 1e-12, 0.01);
  switch (direction) {
    case "down":
      return Math.floor(steps + slack) * step;
    case "up":
      return Math.ceil(steps - slack) * step;
    case "inward":
      return Math.sign(steps) * Math.floor(size + slack) * step;
    case "nearest":
      return Math.sign(steps) * Math.floor(size + 0.5 + slack) * step;
    case "even":
      return (Math.abs((size % 1) - 0.5) <= slack ? 2 * Math.round(steps / 2) : Math.round(steps)) * step;
  }
}

export function calculate(number: number, { scale = 1, round, figures, modulo, add = 0 }: Calculation): number {
  let value = number * scale;
  if (round) value = rounded(value - (round.origin ?? 0), round.direction, round.step) + (round.origin ?? 0);
  if (figures && value)
    value = rounded(value, "nearest", 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - figures));
  if (modulo) value %= modulo;
  return value + add;
}

export function ordinalSuffix(number: number): string {
  return Math.floor(number / 10) % 10 === 1 ? "th" : (["th", "st", "nd", "rd"][number % 10] ?? "th");
}

/** Gives the empty text for NaN, and for a number too large to write exactly. */
export function writeNumber(value: number, format: NumberFormat): string {
  const size = Math.abs(value);
  if (format.exponent && Number.isFinite(value)) {
    const { letter, width } = format.exponent;
    const [mantissa = "", power = ""] = value.toExponential(format.leastDecimals).split("e");
    return mantissa + letter + power.charAt(0) + power.slice(1).padStart(width, "0");
  }
  if (!(size < 10 ** MOST_DIGITS)) return "";
  const decimals = Math.min(format.mostDecimals, MOST_DIGITS - String(Math.floor(size)).length);
  const units = rounded(size * 10 ** decimals, "nearest", 1);
  const digits = String(units).padStart(decimals + format.width, "0");
  const point = digits.length - decimals;
  let end = digits.length;
  while (end > point && digits[end - 1] === "0") end--;
  const fraction = digits.slice(point, end).padEnd(format.leastDecimals, "0");
  const whole = grouped(digits.slice(0, point), format.group);
  const tail = fraction ? format.decimal + fraction : format.ordinal ? ordinalSuffix(Math.round(size)) : "";
  return (value < 0 && units > 0 ? "-" : "") + whole + tail;
}

function grouped(digits: string, separator: string): string {
  if (!separator || digits.length <= 3) return digits;
  return grouped(digits.slice(0, -3), separator) + separator + digits.slice(-3);
}
