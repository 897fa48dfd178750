import { DIGITS, shapeOf } from "../rules/forms";
import { quoted } from "./fix";
import { layoutsFor } from "./layouts";

/** A way to rewrite values that explains one correction, and may explain more (Baran's value models). */
export interface Edit {
  /** In words. Two edits of one name are the same. */
  readonly name: string;
  /** Undefined where it does not apply. */
  apply(text: string): string | undefined;
  /** For an edit that drops text: what it drops from a value. It is trusted only with what it has been seen to drop. */
  loss?(text: string): string;
}

/** The edits that turn `before` into `after`, the most careful first. */
export function editsFor(before: string, after: string): Edit[] {
  const all = [
    ...replacements(before, after),
    ...RESTYLINGS,
    ...NUMBER_EDITS,
    ...wordEdits(before, "rest"),
    ...layoutsFor(before, after),
  ];
  return all.filter((edit) => edit.apply(before) === after);
}

/** The ways to find `wanted` as a part of `text`. */
export function extractionsFor(text: string, wanted: string): Edit[] {
  return [...wordEdits(text, "word"), ...NUMBER_EDITS].filter((edit) => edit.apply(text) === wanted);
}

const TOKENS = /[\p{L}\p{M}]+|\d+|./gsu;

function tokensOf(text: string): string[] {
  return text.match(TOKENS) ?? [];
}

/** Replaces the tokens that differ: at the start, at the end, or wherever they stand. */
function replacements(before: string, after: string): Edit[] {
  const [old, next] = [tokensOf(before), tokensOf(after)];
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === next[start]) start++;
  while (start + end < Math.min(old.length, next.length) && old.at(-1 - end) === next.at(-1 - end)) end++;
  const [from, to] = [old, next].map((tokens) => tokens.slice(start, tokens.length - end).join("")) as [string, string];
  const verb = (a: string, b: string): string =>
    b === "" ? `Remove ${quoted(a)}` : `Replace ${quoted(a)} by ${quoted(b)}`;
  const anywhere = (a: string, b: string): Edit => ({
    name: verb(a, b),
    apply: (text) =>
      text.includes(a)
        ? tokensOf(text)
            .map((token) => (token === a ? b : token))
            .join("")
        : undefined,
  });
  const first = old[start] ?? "";
  const edits = /\d/.test(first) ? [] : [anywhere(first, ""), anywhere(first, next[start] ?? "")];
  if (from === "" || from === before || (/\d/.test(from) && (/\d/.test(to) || /^\d+$/.test(from)))) return edits;
  const size = tokensOf(from).length;
  const atEnd = (text: string): string | undefined =>
    text.endsWith(from) && tokensOf(text).slice(-size).join("") === from ? text.slice(0, -from.length) + to : undefined;
  const atStart = (text: string): string | undefined =>
    text.startsWith(from) && tokensOf(text).slice(0, size).join("") === from ? to + text.slice(from.length) : undefined;
  return [
    { name: `${verb(from, to)} at the end`, apply: atEnd },
    { name: `${verb(from, to)} at the start`, apply: atStart },
    ...edits,
  ];
}

function capitalised(text: string): string {
  return text.toLowerCase().replace(/(?<![\p{L}\p{M}\d'’])\p{L}/gu, (letter) => letter.toUpperCase());
}

const RESTYLINGS: readonly Edit[] = [
  { name: "Remove extra spaces", apply: (text) => text.trim().replace(/\s+/g, " ") },
  {
    name: "Capitalise what is all in capitals",
    apply: (text) => (/\p{Ll}/u.test(text) ? undefined : capitalised(text)),
  },
  {
    name: "Capitalise what is all in small letters",
    apply: (text) => (/\p{Lu}/u.test(text) ? undefined : capitalised(text)),
  },
  { name: "Write in capitals", apply: (text) => text.toUpperCase() },
  { name: "Write in small letters", apply: (text) => text.toLowerCase() },
];

const ONE_NUMBER = /^([^\d-]*?)(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(\D*)$/;

function numberEdit(name: string, tidy: (number: string) => string): Edit {
  return {
    name,
    apply(text) {
      const number = ONE_NUMBER.exec(text)?.[2];
      return number && tidy(number.replaceAll(",", ""));
    },
    loss: (text) => text.replace(ONE_NUMBER, `$1${DIGITS}$3`).toLowerCase(),
  };
}

/** Without the zeros at its end, or the noise that binary fractions leave in the sixteenth digit. */
function shortest(number: string): string {
  const exact = /\.\d*(0{8}|9{8})\d{1,2}$/.test(number) ? Number(number).toFixed(12) : number;
  return exact.includes(".") ? exact.replace(/\.?0*$/, "") : exact;
}

const NUMBER_EDITS = [
  numberEdit("Keep only the number", (number) => number),
  numberEdit("Keep only the number, in its shortest form", shortest),
];

const LAST_WORD = /^(.*[^\s,])[\s,]+([^\s,]+)$/s;
const FIRST_WORD = /^([^\s,]+)[\s,]+(.*)$/s;

/** Takes a word of a certain shape from either end, or the rest without it. The word must stand out from its neighbour. */
function wordEdits(before: string, keep: "word" | "rest"): Edit[] {
  const ends = { last: { pattern: LAST_WORD, word: 2, rest: 1 }, first: { pattern: FIRST_WORD, word: 1, rest: 2 } };
  return Object.entries(ends).flatMap(([end, { pattern, word, rest }]) => {
    const shape = shapeOf(pattern.exec(before)?.[word] ?? "");
    const part = (text: string, wanted: number): string | undefined => {
      const parts = pattern.exec(text);
      const neighbour = parts?.[rest]?.split(/[\s,]+/).at(end === "last" ? -1 : 0) ?? "";
      return parts && shapeOf(parts[word] ?? "") === shape && shapeOf(neighbour) !== shape ? parts[wanted] : undefined;
    };
    const name = `${keep === "word" ? "Keep only" : "Drop"} the ${end} word, if shaped like ${quoted(shape)}`;
    return { name, apply: (text: string) => part(text, keep === "word" ? word : rest) };
  });
}
