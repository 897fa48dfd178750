import type { Cells, Example, Pattern, Piece, Source, Token } from "../language";
import { finderOf, token } from "../patterns";
import { shapeOf } from "../shapes";

/** Examples that one concatenation is to explain, and unlabelled rows like them. */
export interface Task {
  readonly examples: readonly Example[];
  readonly outputs: readonly string[];
  readonly rows: readonly Cells[];
  /** Allows, besides constants, only pieces of this kind. */
  readonly only?: "number" | "moment";
}

/** Costs are on one scale, roughly minus the log of how often people mean such a thing. The least costly program wins. */
export interface Priced<Item> {
  readonly item: Item;
  readonly cost: number;
}

export interface Candidate extends Priced<Piece> {
  /** What the piece gives for each example. */
  readonly texts: readonly string[];
  /** Pieces of one family, such as the two ends of a band, are likelier together than apart. */
  readonly family?: string;
}

/** Ways to select text that the examples cannot tell apart, the least costly first. */
export interface Selection {
  readonly texts: readonly string[];
  readonly sources: readonly Priced<Source>[];
}

export function priced<Item>(item: Item, cost: number): Priced<Item> {
  return { item, cost };
}

export function cheapest<Item extends { readonly cost: number }>(items: readonly Item[], most: number): Item[] {
  return items.toSorted((one, other) => one.cost - other.cost).slice(0, most);
}

export function nthCost(nth: number): number {
  if (Math.abs(nth) === 1) return nth > 0 ? 0 : 0.1;
  return (nth > 0 ? 0.2 : 0.35) + 0.15 * Math.abs(nth);
}

/** The distinct matches of an expression in some texts. */
export function foundIn(texts: readonly string[], expression: RegExp): string[] {
  return [...new Set(texts.flatMap((text) => text.match(expression) ?? []))];
}

const TOKEN_COSTS: readonly (readonly [Token, number])[] = [
  ["number", 0.1],
  ["word", 0.15],
  ["spaces", 0.35],
  ["chunk", 0.25],
  ["letter", 0.3],
  ["phrase", 0.3],
  ["digits", 0.35],
  ["letters", 0.35],
  ["code", 0.4],
  ["initial", 0.45],
  ["capitalised", 0.6],
  ["capitals", 0.6],
  ["capital", 0.7],
  ["punctuation", 0.8],
  ["smalls", 1],
  ["digit", 1],
];

const MOST_MARKS = 16;
const MOST_WORDS = 10;
/** A word is a landmark if it is in two examples, or in this share of all rows. */
const LANDMARK_SHARE = 0.15;

/** The patterns worth trying on a column: tokens, its punctuation, words that recur in it, and the outputs' shapes. */
export function patternsFor({ examples, outputs, rows }: Task, column: number): Priced<Pattern>[] {
  const texts = examples.map(({ inputs }) => inputs[column] ?? "");
  const others = rows.map((cells) => cells[column] ?? "");
  const literal = (text: string, cost: number): Priced<Pattern> => priced({ kind: "text", text }, cost);
  const countIn = (values: readonly string[], text: string): number => {
    const find = finderOf({ kind: "text", text });
    return values.filter((value) => find(value, 1).length > 0).length;
  };

  const marks = [...foundIn(texts, /[^\p{L}\p{M}\d ]/gu), ...foundIn(texts, /[^\p{L}\p{M}\d]{2,4}/gu)].filter(
    (mark) => mark !== " ".repeat(mark.length),
  );
  const words = [...foundIn(texts, /\p{L}+ ?[=:#.]/gu), ...foundIn(texts, /\p{L}+/gu)].slice(0, 200).flatMap((word) => {
    const share = countIn(others, word) / Math.max(others.length, 1);
    const inExamples = countIn(texts, word);
    if (inExamples < 2 && (share < LANDMARK_SHARE || share * others.length < 3)) return [];
    return literal(word, 0.5 - 0.2 * Math.max(share, inExamples / texts.length) - (/\p{L}$/u.test(word) ? 0 : 0.3));
  });
  const lengths = new Set(foundIn(outputs, /\d{3,12}/g).map((digits) => digits.length));
  const shapes = new Set([...outputs, ...foundIn(outputs, /\S+/g)].map(shapeOf));
  return [
    ...TOKEN_COSTS.map(([name, cost]) => priced(token(name), cost)),
    ...marks.slice(0, MOST_MARKS).map((mark) => literal(mark, 0.05 * mark.length)),
    ...cheapest(words, MOST_WORDS),
    ...[...lengths].map((length) => priced<Pattern>({ kind: "digits", length }, 0.5)),
    ...[...shapes]
      .filter((shape) => shape.length > 1 && shape.length <= 14 && /9|[^Aa ]/.test(shape))
      .filter((shape) => texts.every((text) => shapeOf(text).includes(shape)))
      .slice(0, 3)
      .map((shape) => priced<Pattern>({ kind: "shape", shape }, 1.3)),
  ];
}
