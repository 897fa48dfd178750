import { isSubsequence, unaccented } from "@/algorithms/spelling";
import type { SpellingRule } from "./questions";

const LONGEST_TEXT = 200;
const MOST_WORDS_REPLACED = 4;
const LEAST_LAYOUT_DIGITS = 7;
const LINKING_WORDS = new Set(["of", "the", "and", "for", "de"]);
const WORD = /(?:(?<![\p{L}\p{N}])-(?=\p{N}))?[\p{L}\p{M}\p{N}]+(?:[.,]\p{N}+)*|[^\s.,'’\-()]/gu;

export const CASE_STYLES = { upper: "UPPER CASE", lower: "lower case", mixed: "Mixed Case" } as const;
export const INVERTED = { from: "Last, First", to: "First Last" };
export const INITIAL = { from: "J.", to: "John" };
export const UNACCENTED = { from: "e", to: "é" };
const UNPUNCTUATED = { from: "less usual punctuation", to: "usual punctuation" };

/**
 * The rules that turn `a` into `b`, or nothing if they are simply different values. Words are aligned from both ends,
 * and the gap between is the replacement (Deng et al., entity consolidation). A rule may point either way.
 */
export function explainVariant(a: string, b: string): SpellingRule[] | undefined {
  if (a.length > LONGEST_TEXT || b.length > LONGEST_TEXT) return undefined;
  if (!/\p{L}/u.test(a) && !/\p{L}/u.test(b)) return explainLayout(a, b);
  const rules: SpellingRule[] = [];
  const [styleOfA, styleOfB] = [caseStyle(a), caseStyle(b)];
  const [invertedA, invertedB] = [inverted(a), inverted(b)];
  const isOneSided = (invertedA === undefined) !== (invertedB === undefined);

  const turned = isOneSided ? explainWords(invertedA ?? a, invertedB ?? b) : undefined;
  const isTurned = turned && !turned.some(({ rule }) => rule === "replacement");
  if (isTurned) rules.push({ rule: "order", ...(invertedA ? INVERTED : reversed(INVERTED)) });
  const words = isTurned ? turned : explainWords(a, b);
  if (!words) return undefined;
  if (styleOfA !== styleOfB && !words.some(({ from, to }) => from === a || to === b)) {
    rules.push({ rule: "case", from: styleOfA, to: styleOfB });
  }
  return [...rules, ...words];
}

export function reversed<Side, Pair extends { readonly from: Side; readonly to: Side }>(pair: Pair): Pair {
  return { ...pair, from: pair.to, to: pair.from };
}

export function caseStyle(text: string): string {
  if (text === text.toLowerCase()) return CASE_STYLES.lower;
  return text === text.toUpperCase() ? CASE_STYLES.upper : CASE_STYLES.mixed;
}

export function layoutOf(text: string): string {
  return text.trim().replace(/\d/g, "9");
}

/** The same digits, set out differently, as telephone numbers are. */
function explainLayout(a: string, b: string): SpellingRule[] | undefined {
  if (a.trim() === b.trim()) return [];
  const digits = a.replace(/\D/g, "");
  if (digits.length < LEAST_LAYOUT_DIGITS || digits !== b.replace(/\D/g, "")) return undefined;
  const isAmount = (text: string): boolean => /^\s*-\d+\s*$|^\D*[\d,]+\.\d+\D*$|^\D*[\d.]+,\d\d?\D*$/.test(text);
  return isAmount(a) || isAmount(b) ? undefined : [{ rule: "layout", from: layoutOf(a), to: layoutOf(b) }];
}

function inverted(text: string): string | undefined {
  const comma = text.indexOf(",");
  if (comma < 0 || text.includes(",", comma + 1)) return undefined;
  return `${text.slice(comma + 1).trim()} ${text.slice(0, comma).trim()}`;
}

function explainWords(a: string, b: string): SpellingRule[] | undefined {
  const [lowerA, lowerB] = [a.toLowerCase().trim(), b.toLowerCase().trim()];
  if (lowerA === lowerB) return [];
  const [plainA, plainB] = [unaccented(lowerA), unaccented(lowerB)];
  const rules: SpellingRule[] = [];
  if ((plainA === lowerA) !== (plainB === lowerB)) {
    rules.push({ rule: "accents", ...(plainA === lowerA ? UNACCENTED : reversed(UNACCENTED)) });
  }
  if (plainA === plainB) return rules;
  // In an address of this kind every character counts.
  if (/@|:\/\//.test(a)) return undefined;

  const [wordsA, wordsB] = [a.match(WORD) ?? [], b.match(WORD) ?? []];
  const [foldedA, foldedB] = [wordsA, wordsB].map((words) => words.map((word) => unaccented(word.toLowerCase()))) as [
    string[],
    string[],
  ];
  const spelled = (words: readonly string[]): string => words.join(" ").replace(/(?<!\d) | (?!\d)/g, "");
  if (spelled(foldedA) === spelled(foldedB)) return [...rules, { rule: "punctuation", ...UNPUNCTUATED }];

  const shorter = Math.min(wordsA.length, wordsB.length);
  let head = 0;
  while (head < shorter && foldedA[head] === foldedB[head]) head++;
  let tail = 0;
  while (head + tail < shorter && foldedA.at(-1 - tail) === foldedB.at(-1 - tail)) tail++;
  const [gapA, gapB] = [wordsA.slice(head, wordsA.length - tail), wordsB.slice(head, wordsB.length - tail)];
  // Words that one side merely lacks are no rule by themselves, but the two whole values may be.
  const isWhole = head + tail === 0 || gapA.length === 0 || gapB.length === 0;
  const replaced = isWhole ? explainGap(wordsA, wordsB, [a.trim(), b.trim()]) : explainGap(gapA, gapB);
  return replaced && [...rules, ...replaced];
}

/** `whole` holds the two texts, when the gap is all that there is. */
function explainGap(
  a: readonly string[],
  b: readonly string[],
  whole?: readonly [string, string],
): SpellingRule[] | undefined {
  if (a.length === 0 || b.length === 0) return undefined;
  if (a.length === b.length && a.length > 1) {
    const differing = a
      .map((word, index) => [word, b[index] ?? ""] as const)
      .filter(([x, y]) => x.toLowerCase() !== y.toLowerCase());
    if (differing.every(([x, y]) => abbreviates([x], [y]) || abbreviates([y], [x]))) {
      return differing.map(([x, y]) => shortening(x, y, false));
    }
  }
  const [from, to] = whole ?? [a.join(" "), b.join(" ")];
  if (abbreviates(a, b) || abbreviates(b, a)) return [shortening(from, to, whole !== undefined)];
  const isWordy = Math.max(a.length, b.length) <= MOST_WORDS_REPLACED + (whole ? 2 : 0) && !/\d/.test(from + to);
  return isWordy ? [{ rule: "replacement", from, to }] : undefined;
}

function shortening(from: string, to: string, isWhole: boolean): SpellingRule {
  if (isWhole || (from.length > 1 && to.length > 1)) return { rule: "abbreviation", from, to };
  return { rule: "initial", ...(from.length === 1 ? INITIAL : reversed(INITIAL)) };
}

/** An acronym of several words, or the start or the skeleton of one. */
function abbreviates(shortWords: readonly string[], longWords: readonly string[]): boolean {
  const short = shortWords.join("").toLowerCase();
  const long = longWords.join("").toLowerCase();
  if (short.length > long.length - 2 || short[0] !== long[0] || /\d/.test(long)) return false;
  if (longWords.length > 1) {
    const initials = (words: readonly string[]): string =>
      words
        .map((word) => word[0])
        .join("")
        .toLowerCase();
    return [longWords, longWords.filter((word) => !LINKING_WORDS.has(word.toLowerCase()))]
      .map(initials)
      .includes(short);
  }
  return isSubsequence(short, long) && (short.length <= 4 || long.startsWith(short));
}
