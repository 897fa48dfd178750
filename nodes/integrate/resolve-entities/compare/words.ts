import { occursIn, slips } from "@/algorithms/slips";
import { isDigit, SPACE } from "../records/normalise";
import type { Dictionary } from "../records/records";
import { gramCosine } from "./grams";
import { DIFFERENT, OWN, SLIP } from "./levels";

const A_WORD = 1;
const A_NUMBER = 2;

/** The level of two unequal texts, by how much they share and by whether each has something that the other lacks. */
export function compareWords(field: Dictionary, a: number, b: number): number {
  const cosine = gramCosine(field, a, b);
  if (cosine < 0.08) return DIFFERENT;
  if (cosine < 0.18) return OWN + 13;
  const { chars, starts } = field;
  const aFrom = starts[a] ?? 0;
  const aTo = starts[a + 1] ?? 0;
  const bFrom = starts[b] ?? 0;
  const bTo = starts[b + 1] ?? 0;
  const onlyA = unmatched(chars, aFrom, aTo, bFrom, bTo);
  const onlyB = unmatched(chars, bFrom, bTo, aFrom, aTo);
  if (onlyA & onlyB & A_NUMBER) return OWN + (cosine > 0.75 ? 10 : cosine > 0.5 ? 11 : cosine > 0.3 ? 12 : 13);
  if (onlyA && onlyB) return OWN + (cosine > 0.8 ? 5 : cosine > 0.62 ? 6 : cosine > 0.45 ? 7 : cosine > 0.3 ? 8 : 9);
  if (onlyA || onlyB) return OWN + (cosine > 0.85 ? 1 : cosine > 0.65 ? 2 : cosine > 0.4 ? 3 : 4);
  return slips(chars, aFrom, aTo, chars, bFrom, bTo) === 1 ? SLIP : OWN;
}

export function comparePassages(field: Dictionary, a: number, b: number): number {
  const cosine = gramCosine(field, a, b);
  if (cosine < 0.08) return DIFFERENT;
  return OWN + (cosine > 0.8 ? 0 : cosine > 0.55 ? 1 : cosine > 0.35 ? 2 : cosine > 0.18 ? 3 : 4);
}

export function wordEnd(chars: Uint16Array, from: number, to: number): number {
  let end = from;
  while (end < to && chars[end] !== SPACE) end++;
  return end;
}

export function hasDigit(chars: Uint16Array, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (isDigit(chars[at] ?? 0)) return true;
  return false;
}

/** The kinds of word that the first text has and the second lacks in any spelling. */
function unmatched(chars: Uint16Array, from: number, to: number, otherFrom: number, otherTo: number): number {
  let kinds = 0;
  for (let start = from, end = 0; start < to; start = end + 1) {
    end = wordEnd(chars, start, to);
    const kind = hasDigit(chars, start, end) ? A_NUMBER : A_WORD;
    if (!(kinds & kind) && !isFound(chars, start, end, otherFrom, otherTo, kind === A_NUMBER)) kinds |= kind;
  }
  return kinds;
}

/** Whether a word stands in a text: as it is, abbreviated, misspelled, or joined to or split from its neighbour. */
export function isFound(
  chars: Uint16Array,
  from: number,
  to: number,
  inFrom: number,
  inTo: number,
  isNumber: boolean,
): boolean {
  const length = to - from;
  for (let start = inFrom, end = 0; start < inTo; start = end + 1) {
    end = wordEnd(chars, start, inTo);
    const shorter = Math.min(length, end - start);
    if (chars[from] === chars[start]) {
      const alike =
        length < end - start ? abbreviates(chars, from, to, start, end) : abbreviates(chars, start, end, from, to);
      if (alike) return true;
    }
    const allowed = isNumber || shorter < 3 ? 0 : shorter < 8 ? 1 : 2;
    const near = allowed > 0 && Math.abs(length - (end - start)) <= allowed && length + end - start > 6;
    if (near && slips(chars, from, to, chars, start, end) <= allowed) return true;
    if (
      end - start >= 4 &&
      end - start < length &&
      occursIn(chars, start, end, from, to) &&
      2 * (end - start) >= length
    )
      return true;
  }
  return length >= 4 && occursIn(chars, from, to, inFrom, inTo, SPACE);
}

/** `st` for `street`, `79` for `79th`, or `rd` for `road`. A digit is never left out. */
function abbreviates(chars: Uint16Array, from: number, to: number, longFrom: number, longTo: number): boolean {
  let next = from;
  let isStart = true;
  for (let at = longFrom; at < longTo; at++) {
    if (next < to && chars[at] === chars[next]) next++;
    else if (isDigit(chars[at] ?? 0)) return false;
    else if (next < to) isStart = false;
  }
  return next === to && (isStart || (to - from <= 4 && chars[to - 1] === chars[longTo - 1]));
}
