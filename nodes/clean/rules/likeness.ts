import { slipsBetween } from "@/algorithms/slips";
import { commonStart, unaccented } from "@/algorithms/spelling";
import { DIGITS } from "./forms";

/** The Damerau-Levenshtein distance, or a bound above it for long texts, which holds if letters were only replaced. */
export function distance(a: string, b: string): number {
  let differing = Math.abs(a.length - b.length);
  for (let at = Math.min(a.length, b.length) - 1; at >= 0; at--) if (a[at] !== b[at]) differing++;
  return Math.min(differing, slipsBetween(a, b));
}

/** A template without regard to letter case, accents, spaces, full stops, apostrophes and hyphens inside words. */
export function folded(template: string): string {
  return unaccented(template.toLowerCase())
    .replace(/(?<=\p{L})[-_.'’\s]+(?=\p{L})|(?<=\p{L}{2})[.,]$/gu, "")
    .replace(SPACES, "");
}

const SPACES = new RegExp(`(?<!${DIGITS})\\s+|\\s+(?!${DIGITS})`, "g");

/** How one value may be a poor copy of another. */
export type Likeness = "format" | "typo" | "addition";

export interface Written {
  readonly text: string;
  readonly template: string;
}

/** How `odd` could have come from `usual`, if at all. Values that differ only in their numbers are simply different. */
export function likenessOf(odd: Written, usual: Written): Likeness | undefined {
  if (odd.template === usual.template) return undefined;
  const [a, b] = [odd.text, usual.text];
  if (folded(odd.template) === folded(usual.template)) return digitsOf(a) === digitsOf(b) ? "format" : undefined;
  if (b.length >= 3 && hasPhrase(a, b)) return "addition";
  const touched = touchedLength(a, b);
  return touched >= 4 && !hasPhrase(b, a) && distance(a, b) <= Math.max(1, touched / 3) ? "typo" : undefined;
}

const IN_A_WORD = /[\p{L}\p{N}]/u;

/** The length of the words of `usual` from the first that differs to the last. What two names share around them proves nothing. */
function touchedLength(odd: string, usual: string): number {
  let [from, to] = [commonStart(odd, usual), usual.length];
  for (let at = odd.length; to > from && at > from && odd[at - 1] === usual[to - 1]; at--) to--;
  while (IN_A_WORD.test(usual.charAt(from - 1))) from--;
  while (IN_A_WORD.test(usual.charAt(to))) to++;
  return to - from;
}

function digitsOf(text: string): string {
  return text.replace(/\D+/g, "");
}

/** Whether `phrase` occurs in `text` as whole words. */
function hasPhrase(text: string, phrase: string): boolean {
  const at = text.indexOf(phrase);
  return at >= 0 && !IN_A_WORD.test(text.charAt(at - 1) + text.charAt(at + phrase.length));
}
