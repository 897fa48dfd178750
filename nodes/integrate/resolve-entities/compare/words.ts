import { occursIn, slips } from "@/algorithms/slips";
import { isDigit, SPACE } from "../records/normalise";
import type { Dictionary } from "../records/records";
import type { Comparison } from "../settings";
import type { CosineRange } from "./drift";
import { DIFFERENT, LEVELS, OWN, SLIP, SWAPPED } from "./levels";

const A_WORD = 1;
const A_NUMBER = 2;

/** Levels from the best down, each with the cosine above which it holds. */
type Ladder = readonly (readonly [above: number, level: number])[];

function ladder(first: number, floors: readonly number[]): Ladder {
  return floors.map((above, rung) => [above, OWN + first + rung]);
}

/** At this cosine or less, words are not looked at one by one. */
const FAINT = 0.18;
const NOTHING = [Number.NEGATIVE_INFINITY, DIFFERENT] as const;
const BARELY_ALIKE: Ladder = [...ladder(13, [0.08]), NOTHING];
const ONE_HAS_MORE = ladder(1, [0.85, 0.65, 0.4, FAINT]);
const WORDS_DIFFER = ladder(5, [0.8, 0.62, 0.45, 0.3, FAINT]);
const NUMBERS_DIFFER = ladder(10, [0.75, 0.5, 0.3, FAINT]);
const WITH_OWN_WORDS = new Set([...WORDS_DIFFER, ...BARELY_ALIKE].map(([, level]) => level));
const PASSAGES: Ladder = [...ladder(0, [0.8, 0.55, 0.35, FAINT, 0.08]), NOTHING];

function levelOn(rungs: Ladder, cosine: number): number {
  for (let rung = 0; rung < rungs.length; rung++) if (cosine > (rungs[rung]?.[0] ?? 0)) return rungs[rung]?.[1] ?? 0;
  return DIFFERENT;
}

/** Whether a level says that each of two texts has a word that the other lacks in any spelling. */
export function eachHasOwnWord(level: number): boolean {
  return WITH_OWN_WORDS.has(level);
}

/** By level, the cosines at which two texts that had that level are sure to have it still. */
export function cosinesOf(comparison: Comparison): CosineRange[] {
  const any = Number.POSITIVE_INFINITY;
  const ranges = Array.from({ length: LEVELS }, (_, level): CosineRange => [level === SWAPPED ? -any : FAINT, any]);
  const ladders = comparison === "passage" ? [PASSAGES] : [ONE_HAS_MORE, WORDS_DIFFER, NUMBERS_DIFFER, BARELY_ALIKE];
  for (const rungs of ladders) {
    const top = rungs === BARELY_ALIKE ? FAINT : any;
    for (const [rung, [above, level]] of rungs.entries()) ranges[level] = [above, rungs[rung - 1]?.[0] ?? top];
  }
  return ranges;
}

/** The level of two unequal texts, by how much they share and by whether each has something that the other lacks. */
export function compareWords({ chars, starts }: Dictionary, a: number, b: number, cosine: number): number {
  if (cosine <= FAINT) return levelOn(BARELY_ALIKE, cosine);
  const aFrom = starts[a] ?? 0;
  const aTo = starts[a + 1] ?? 0;
  const bFrom = starts[b] ?? 0;
  const bTo = starts[b + 1] ?? 0;
  const onlyA = unmatched(chars, aFrom, aTo, bFrom, bTo);
  const onlyB = unmatched(chars, bFrom, bTo, aFrom, aTo);
  if (onlyA & onlyB & A_NUMBER) return levelOn(NUMBERS_DIFFER, cosine);
  if (onlyA || onlyB) return levelOn(onlyA && onlyB ? WORDS_DIFFER : ONE_HAS_MORE, cosine);
  return slips(chars, aFrom, aTo, chars, bFrom, bTo) === 1 ? SLIP : OWN;
}

export function comparePassages(cosine: number): number {
  return levelOn(PASSAGES, cosine);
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

/** Whether a word stands in a text just as it is. */
export function hasWord(chars: Uint16Array, from: number, to: number, inFrom: number, inTo: number): boolean {
  for (let start = inFrom, end = 0; start < inTo; start = end + 1) {
    end = wordEnd(chars, start, inTo);
    if (end - start === to - from && occursIn(chars, from, to, start, end)) return true;
  }
  return false;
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
