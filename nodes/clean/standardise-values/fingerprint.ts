import { isLabel, unaccented } from "@/algorithms/spelling";
import type { Likeness } from "./report";

/** Punctuation that only separates. Signs, and marks next to a number, are part of the value: `A-`, `1.5`, `-3`, `5'`. */
const SEPARATOR =
  /(?<=\p{L})[-‐–_/](?=\p{L})|(?<=\p{L}) [-–—/] (?=\p{L})|(?<!\p{N})[.,](?!\p{N})|[.,](?=\s|$)|(?<=\p{L})[;:]|(?<!\p{N})["“”]|[()]/gu;
/** Marks that would be separators elsewhere: an accountant's `(100)` is negative, and `.NET` is not `NET`. */
const TELLING = /\([\p{Sc}\p{N}., ]{1,30}\)|(?<!\S)\.\p{L}/gu;
const TELLING_OR_SEPARATOR = new RegExp(`(${TELLING.source})|${SEPARATOR.source}`, "gu");
const APOSTROPHE = /(?<=\p{L})['’`´](?=\p{L})/gu;
const TOKEN = /[\p{L}\p{M}]+|\p{N}+(?:[.,]\p{N}+)*|\S/gu;
/** In an email address, a web address or a path, every mark counts. */
const LOCATOR = /\S@\S|:\/\/|^www\.|^[/\\]|\\/;

export function spaced(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function unpunctuated(lower: string): string {
  if (LOCATOR.test(lower)) return lower;
  const parted = lower.replace(APOSTROPHE, "").replace(TELLING_OR_SEPARATOR, (_, telling?: string) => telling ?? " ");
  return spaced(parted.replaceAll(" & ", " and "));
}

/** The words of a value, without regard to spaces, case, accents or punctuation that only separates. */
export function wordsOfValue(text: string): string[] {
  const lower = spaced(text).toLowerCase();
  if (LOCATOR.test(lower)) return [lower];
  return unaccented(unpunctuated(lower)).match(TOKEN) ?? [lower];
}

/** What no other spelling may alter: numbers, signs, single letters and Roman numerals. */
export function labelsOf(words: readonly string[]): string {
  return words.filter(isLabel).join(" ");
}

/** The least that must be overlooked for two values with the same words to be equal. */
export function differenceOf(a: string, b: string): Likeness {
  const [x, y] = [spaced(a), spaced(b)];
  if (x === y) return "spaces";
  const [lowerX, lowerY] = [x.toLowerCase(), y.toLowerCase()];
  if (lowerX === lowerY) return "case";
  const tokens = (lower: string): string | undefined => unpunctuated(lower).match(TOKEN)?.join(" ");
  return tokens(lowerX) === tokens(lowerY) ? "punctuation" : "accents";
}

/** Whether letter case may be all that tells two things apart: `mW` and `MW`, `Mb` and `MB`, or the codes `aB3x` and `Ab3X`. */
export function isCaseTelling(a: string, b: string): boolean {
  const [x, y] = [spaced(a), spaced(b)];
  if (LOCATOR.test(x)) return !x.includes("@");
  const others = y.match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = x.match(/[\p{L}\p{N}]+/gu) ?? [];
  const isPlain = (word: string): boolean => word === word.toLowerCase() || word === word.toUpperCase();
  if (words.length === 1 && x.length <= 2) return x.length === 1 || !isPlain(x) || !isPlain(y);
  return words.some((word, at) => {
    const other = others[at] ?? word;
    if (word === other || (isPlain(word) && isPlain(other))) return false;
    const isUnit = word.length <= 2 && /^\p{N}+$/u.test(words[at - 1] ?? "") && /[BW]|Pa/.test(word + other);
    return isUnit || /\p{N}/u.test(word) || (word.length <= 3 && /\p{Ll}\p{Lu}/u.test(`${word} ${other}`));
  });
}

/** How well a spelling is kept, to choose between equally common ones: tidy, in mixed case, with its accents. */
export function polishOf(text: string): number {
  const isMixed = text !== text.toLowerCase() && text !== text.toUpperCase();
  return (isMixed ? 2 : 0) + (unaccented(text) === text ? 0 : 1) + (/[.,]$/.test(text) ? 0 : 0.5);
}
