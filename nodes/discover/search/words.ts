import { wordsOf } from "../../integrate/match-schemas/names";

/** These scripts have no spaces, so each character is taken as a word. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

const UNSPACED_EACH = new RegExp(UNSPACED, "gu");
const LONGEST_WORD = 64;
const LONGEST_COMPOUND = 3;

/** The words of a cell or a search, in lower case and without accents. */
export function wordsIn(text: string): string[] {
  const isAscii = !/[^ -~]/.test(text);
  const plain = isAscii
    ? text
    : text.normalize("NFD").replace(/\p{M}/gu, "").normalize().replace(UNSPACED_EACH, " $& ");
  return (plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter(({ length }) => length <= LONGEST_WORD);
}

/** The words of a name, which also end where its case changes or its digits begin. */
export function wordsInName(name: string): string[] {
  return wordsOf(name).flatMap(wordsIn);
}

export interface Compound {
  readonly text: string;
  readonly start: number;
  readonly length: number;
}

/** Each word, and each run of two or three written as one, so that `zip code` meets `zipcode`. */
export function compounds(words: readonly string[]): Compound[] {
  return words.flatMap((_, start) =>
    Array.from({ length: Math.min(LONGEST_COMPOUND, words.length - start) }, (_, extra) => ({
      text: words.slice(start, start + extra + 1).join(""),
      start,
      length: extra + 1,
    })),
  );
}
