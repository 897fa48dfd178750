import { memo } from "../memo";
import type { Pattern, Token } from "./language";

export type Range = readonly [start: number, end: number];

/** A pattern's matches in a text, from the left, stopping at `most`. */
export type Finder = (text: string, most?: number) => Range[];

const LETTER = String.raw`[\p{L}\p{M}]`;
const ALPHANUMERIC = String.raw`[\p{L}\p{M}\d]`;
const WORD = `(?<!${ALPHANUMERIC})${LETTER}+(?:['’-]${LETTER}+)*(?!${ALPHANUMERIC})`;

const TOKENS: Readonly<Record<Token, string>> = {
  word: WORD,
  chunk: String.raw`\S+`,
  number: String.raw`(?:(?<![^\s(=:])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?`,
  digits: String.raw`\d+`,
  letters: `${LETTER}+`,
  code: `${ALPHANUMERIC}+`,
  phrase: `${WORD}(?: ${WORD})*`,
  capitalised: String.raw`\p{Lu}[\p{Ll}\p{M}]+`,
  capitals: String.raw`(?:\p{Lu}\p{M}*)+(?!\p{Ll})`,
  smalls: String.raw`\p{Ll}[\p{Ll}\p{M}]*`,
  hump: String.raw`\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\d+`,
  initial: String.raw`(?<![\p{L}\p{M}\d'’])\p{L}\p{M}*`,
  letter: String.raw`\p{L}\p{M}*`,
  capital: String.raw`\p{Lu}\p{M}*`,
  digit: String.raw`\d`,
  spaces: String.raw`\s+`,
  punctuation: String.raw`[^\p{L}\p{M}\d\s]+`,
  brackets: String.raw`\s?(?:\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>)`,
};

const SYMBOLS: Readonly<Record<string, string>> = {
  Aa: String.raw`\p{Lu}[\p{Ll}\p{M}]+`,
  A: String.raw`\p{Lu}+`,
  a: `${LETTER}+`,
  "9": String.raw`\d+`,
  " ": String.raw`\s+`,
};

export function token(name: Token): Pattern {
  return { kind: "token", token: name };
}

export function finderOf(pattern: Pattern): Finder {
  switch (pattern.kind) {
    case "token":
      return expressionFinder(TOKENS[pattern.token]);
    case "digits":
      return expressionFinder(String.raw`(?<!\d)\d{${pattern.length}}(?!\d)`);
    case "shape":
      return shapeFinder(pattern.shape);
    case "text":
      return textFinder(pattern.text);
  }
}

export function nthMatch(find: Finder, text: string, nth: number): Range | undefined {
  return nth > 0 ? find(text, nth)[nth - 1] : find(text).at(nth);
}

const expressionFinder = memo((source: string): Finder => {
  const expression = new RegExp(source, "gu");
  return (text, most = Number.POSITIVE_INFINITY) => {
    const ranges: Range[] = [];
    expression.lastIndex = 0;
    while (ranges.length < most) {
      const match = expression.exec(text);
      if (!match) break;
      ranges.push([match.index, expression.lastIndex]);
    }
    return ranges;
  };
});

const shapeFinder = memo((shape: string): Finder => {
  const body = shape.replace(/Aa|./gsu, (symbol) => SYMBOLS[symbol] ?? `\\u{${symbol.codePointAt(0)?.toString(16)}}`);
  return expressionFinder(`(?<!${ALPHANUMERIC})${body}(?!${ALPHANUMERIC})`);
});

/** A text that begins or ends with a letter is not found inside a longer word: `ms=` is not in `items=`. */
const textFinder = memo((wanted: string): Finder => {
  const isCased = (character = ""): boolean => character.toUpperCase() !== character.toLowerCase();
  const [opensWord, closesWord] = [isCased(wanted[0]), isCased(wanted.at(-1))];
  return (text, most = Number.POSITIVE_INFINITY) => {
    const ranges: Range[] = [];
    for (let start = text.indexOf(wanted); start >= 0 && ranges.length < most; ) {
      const end = start + wanted.length;
      const isInside = (opensWord && isCased(text[start - 1])) || (closesWord && isCased(text[end]));
      if (!isInside) ranges.push([start, end]);
      start = text.indexOf(wanted, isInside ? start + 1 : end);
    }
    return ranges;
  };
});
