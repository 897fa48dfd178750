import { occursIn, sharedStart, slips } from "@/algorithms/slips";
import type { Dictionary } from "../records/records";
import { DIFFERENT, OWN, SLIP } from "./levels";

// Each comparison takes two unequal values of a column, and gives one of its levels as `levels.ts` lists them.

export function compareSpelling({ chars, starts }: Dictionary, a: number, b: number): number {
  const aFrom = starts[a] ?? 0;
  const aTo = starts[a + 1] ?? 0;
  const bFrom = starts[b] ?? 0;
  const bTo = starts[b + 1] ?? 0;
  const shorter = Math.min(aTo - aFrom, bTo - bFrom);
  const longer = Math.max(aTo - aFrom, bTo - bFrom);
  if (shorter === 1) return longer > 1 && chars[aFrom] === chars[bFrom] ? OWN + 2 : DIFFERENT;
  const distance = slips(chars, aFrom, aTo, chars, bFrom, bTo);
  if (distance === 1 && longer > 2) return SLIP;
  if (distance === longer - shorter && shorter > 2 && oneHoldsOther(chars, aFrom, aTo, bFrom, bTo)) return OWN;
  if (distance === 2 && longer > 5) return OWN + 1;
  return distance <= 0.45 * longer || sharedStart(chars, aFrom, aTo, bFrom, bTo) > 2 ? OWN + 3 : DIFFERENT;
}

export function compareCodes({ chars, starts }: Dictionary, a: number, b: number): number {
  const aFrom = starts[a] ?? 0;
  const aTo = starts[a + 1] ?? 0;
  const bFrom = starts[b] ?? 0;
  const bTo = starts[b + 1] ?? 0;
  const shorter = Math.min(aTo - aFrom, bTo - bFrom);
  const longer = Math.max(aTo - aFrom, bTo - bFrom);
  const distance = slips(chars, aFrom, aTo, chars, bFrom, bTo);
  if (distance === 1 && longer > 1) return SLIP;
  if (distance === longer - shorter && shorter > 2 && oneHoldsOther(chars, aFrom, aTo, bFrom, bTo)) return OWN;
  if (distance === 2 && longer > 4) return OWN + 1;
  return sharedStart(chars, aFrom, aTo, bFrom, bTo) >= Math.max(2, shorter / 2) ? OWN + 2 : DIFFERENT;
}

function oneHoldsOther(chars: Uint16Array, aFrom: number, aTo: number, bFrom: number, bTo: number): boolean {
  return occursIn(chars, aFrom, aTo, bFrom, bTo) || occursIn(chars, bFrom, bTo, aFrom, aTo);
}

const AT_SIGN = 64;

function mailboxEnd(chars: Uint16Array, from: number, to: number): number {
  let end = from;
  while (end < to && chars[end] !== AT_SIGN) end++;
  return end;
}

export function compareEmails({ chars, starts }: Dictionary, a: number, b: number): number {
  const aFrom = starts[a] ?? 0;
  const aTo = starts[a + 1] ?? 0;
  const bFrom = starts[b] ?? 0;
  const bTo = starts[b + 1] ?? 0;
  const distance = slips(chars, aFrom, aTo, chars, bFrom, bTo);
  if (distance <= 2) return distance === 1 ? SLIP : OWN + 1;
  const aEnd = mailboxEnd(chars, aFrom, aTo);
  const bEnd = mailboxEnd(chars, bFrom, bTo);
  const inMailbox = slips(chars, aFrom, aEnd, chars, bFrom, bEnd);
  if (inMailbox === 0) return OWN;
  return inMailbox <= 0.3 * Math.max(aEnd - aFrom, bEnd - bFrom) ? OWN + 2 : DIFFERENT;
}

function digitsAt(chars: Uint16Array, from: number, length: number): number {
  let number = 0;
  for (let at = from; at < from + length; at++) number = number * 10 + (chars[at] ?? 0) - 48;
  return number;
}

/** Dates are `yyyymmdd`, or a year alone. */
export function compareDates({ chars, starts }: Dictionary, a: number, b: number): number {
  const aFrom = starts[a] ?? 0;
  const aTo = starts[a + 1] ?? 0;
  const bFrom = starts[b] ?? 0;
  const bTo = starts[b + 1] ?? 0;
  if (aTo - aFrom < 4 || bTo - bFrom < 4) return DIFFERENT;
  const years = Math.abs(digitsAt(chars, aFrom, 4) - digitsAt(chars, bFrom, 4));
  if (aTo - aFrom === 4 || bTo - bFrom === 4) return years === 0 ? OWN : years === 1 ? OWN + 1 : DIFFERENT;
  const aDay = digitsAt(chars, aFrom + 4, Math.min(4, aTo - aFrom - 4));
  const bDay = digitsAt(chars, bFrom + 4, Math.min(4, bTo - bFrom - 4));
  if (years === 1 && aDay === bDay) return OWN + 1;
  const distance = slips(chars, aFrom, aTo, chars, bFrom, bTo);
  if (distance === 1) return SLIP;
  if (years === 0) return aDay === (bDay % 100) * 100 + Math.floor(bDay / 100) ? OWN : OWN + 2;
  return distance === 2 ? OWN + 3 : DIFFERENT;
}

export function compareNumbers({ numbers }: Dictionary, a: number, b: number): number {
  const x = numbers[a] ?? 0;
  const y = numbers[b] ?? 0;
  const gap = Math.abs(x - y) / Math.max(Math.abs(x), Math.abs(y));
  return gap <= 0.02 ? OWN : gap <= 0.1 ? OWN + 1 : gap <= 0.3 ? OWN + 2 : gap <= 0.5 ? OWN + 3 : DIFFERENT;
}
