import type { Pattern, Side, Step, Token } from "../language";
import { finderOf, token } from "../patterns";
import { charactersOf, compileStep, sideOf } from "../steps";
import { foundIn, nthCost, type Priced, priced } from "./task";

/** Whether a text, taken from the example with this index, is worth having. */
export type Wanted = (text: string, example: number) => boolean;

export interface Move extends Priced<Step> {
  readonly texts: readonly string[];
}

const SIDES: readonly (readonly [Side, number])[] = [
  ["after", 0],
  ["before", 0],
  ["from", 0.4],
  ["through", 0.4],
];
const OPTIONAL_COST = 0.6;
const FURTHEST_SLICE = 40;
/** People count no more than this many characters, to keep or to drop. */
const LONGEST_SLICE = 12;

/** The step's result on every example, if it applies to all of them and all its results are wanted. */
function attempt(step: Step, cost: number, texts: readonly string[], wanted: Wanted): Move[] {
  const edit = compileStep(step);
  const results: string[] = [];
  for (const text of texts) {
    const result = edit(text);
    if (!result || !wanted(result, results.length)) return [];
    results.push(result);
  }
  return results.some((result, index) => result !== texts[index]) ? [{ item: step, cost, texts: results }] : [];
}

/** The ways to count to an item of a list, from either end, that go no further than `reach`. */
function countings(index: number, length: number, reach: number): number[] {
  return [index + 1, index - length].filter((nth) => Math.abs(nth) <= reach);
}

/** Steps that pick a match of a pattern, one side of it, or a field between separators. */
export function patternMoves(
  texts: readonly string[],
  patterns: readonly Priced<Pattern>[],
  reach: number,
  wanted: Wanted,
): Move[] {
  const moves: Move[] = [];
  const offer = (step: Step, cost: number): number => moves.push(...attempt(step, 1 + cost, texts, wanted));
  for (const { item: pattern, cost } of patterns) {
    const find = finderOf(pattern);
    const present = texts.map((text) => find(text, 1).length > 0);
    const lead = present.indexOf(true);
    const text = texts[lead];
    if (text === undefined) continue;
    const optional = present.includes(false);
    const ranges = find(text);
    for (const [index, range] of ranges.entries()) {
      for (const nth of countings(index, ranges.length, optional ? 1 : reach)) {
        const price = cost + nthCost(nth) + (optional ? OPTIONAL_COST : 0);
        const isContent = pattern.kind !== "text" && !(pattern.kind === "token" && pattern.token === "spaces");
        if (isContent && !optional && wanted(text.slice(...range), lead)) offer({ kind: "match", pattern, nth }, price);
        for (const [keep, extra] of optional ? SIDES.slice(0, 2) : SIDES) {
          if (!wanted(sideOf(text, keep, range), lead)) continue;
          offer({ kind: "cut", keep, pattern, nth, optional }, price + extra + (isContent ? 0.3 : 0));
        }
      }
    }
    if (pattern.kind !== "text" || optional || /\p{L}/u.test(pattern.text)) continue;
    for (let index = 1; index < ranges.length; index++) {
      for (const nth of countings(index, ranges.length + 1, 3 * reach)) {
        offer({ kind: "field", separator: pattern.text, nth }, cost + nthCost(nth) / 2);
      }
    }
  }
  return moves;
}

/** Steps that pick characters by their positions. They are the last resort, as a pattern says more. Unless `inner`, they start or end where the text does. */
export function sliceMoves(texts: readonly string[], wanted: Wanted, inner: boolean): Move[] {
  const characters = [...charactersOf(texts[0] ?? "")];
  const { length } = characters;
  const moves: Move[] = [];
  for (let from = 0; from < length; from++) {
    if (Math.min(from, length - from) > FURTHEST_SLICE) continue;
    let text = "";
    for (let to = from + 1; to <= length; to++) {
      text += characters[to - 1];
      if (!wanted(text, 0)) break;
      if (to - from > LONGEST_SLICE && Math.max(from, length - to) > LONGEST_SLICE) continue;
      if (!inner && from > 0 && to < length) continue;
      for (const start of from === 0 ? [0] : [from, from - length]) {
        for (const end of to === length ? [null, to] : [to, to - length]) {
          if (start < 0 && end !== null && end > 0) continue;
          const cost =
            1.7 + (start === 0 ? 0 : 0.4) + (end === null ? 0 : 0.3) + (start < 0 || (end ?? 0) < 0 ? 0.1 : 0);
          moves.push(...attempt({ kind: "slice", start, end }, cost, texts, wanted));
        }
      }
    }
  }
  return moves;
}

const JOINED: readonly (readonly [Token, number])[] = [
  ["chunk", 1.3],
  ["digits", 1.6],
  ["code", 1.7],
  ["initial", 1.7],
  ["word", 1.9],
  ["letters", 2],
  ["number", 2.1],
  ["capital", 2.1],
  ["hump", 2.2],
];

const ON_EACH: readonly Step[] = (["word", "number"] as const).flatMap((name) =>
  [1, -1].map((nth) => ({ kind: "match", pattern: token(name), nth })),
);

/** Steps that rewrite a whole text. What they put in comes from the outputs. */
export function editsFor(
  patterns: readonly Priced<Pattern>[],
  texts: readonly string[],
  outputs: readonly string[],
): Priced<Step>[] {
  const glues = ["", ...foundIn(outputs, /[^\p{L}\p{M}\d]+/gu).filter((glue) => glue.length <= 3)].slice(0, 5);
  const newWords = foundIn(outputs, /\p{L}+/gu).filter(
    (word) => !outputs.includes(word) && !texts.some((text) => text.toLowerCase().includes(word.toLowerCase())),
  );
  const edits: Priced<Step>[] = [
    priced({ kind: "trim" }, 0.8),
    priced({ kind: "unaccent" }, 1),
    priced({ kind: "unpad" }, 1.4),
    priced({ kind: "replace", pattern: token("brackets"), by: "" }, 1.6),
    ...(["punctuation", "digits"] as const).map((name) =>
      priced<Step>({ kind: "replace", pattern: token(name), by: "" }, 2),
    ),
    ...foundIn(outputs, /[*#xX•]/g).map((by) => priced<Step>({ kind: "replace", pattern: token("digit"), by }, 2.2)),
    ...foundIn(outputs, /(?<!\w)0\w+/g).map(({ length }) =>
      priced<Step>({ kind: "pad", width: length, fill: "0" }, 1.8),
    ),
    ...foundIn(outputs, /^ .*/g).map(({ length }) => priced<Step>({ kind: "pad", width: length, fill: " " }, 1.2)),
  ];
  for (const glue of glues) {
    for (const [name, cost] of JOINED)
      edits.push(priced({ kind: "join", pattern: token(name), glue, reversed: false }, cost));
    if (glue) edits.push(priced({ kind: "join", pattern: token("code"), glue, reversed: true }, 9));
  }
  const isCounted = outputs.length > 1 && outputs.every((output) => /\d/.test(output));
  if (isCounted) edits.push(priced({ kind: "count", pattern: token("chunk"), add: 0 }, 4.5));
  for (const { item: pattern, cost } of patterns) {
    if (pattern.kind !== "text" || texts.includes(pattern.text)) continue;
    if (isCounted && /^[,;|/]$/.test(pattern.text)) edits.push(priced({ kind: "count", pattern, add: 1 }, 4.4));
    if (/^[,;|]$/.test(pattern.text) && texts.some((text) => text.split(pattern.text).length > 2)) {
      edits.push(
        ...glues
          .filter(Boolean)
          .flatMap((glue) =>
            ON_EACH.map((step) => priced<Step>({ kind: "each", separator: pattern.text, step, glue }, 3.5)),
          ),
      );
    }
    const isGone = outputs.every((output) => finderOf(pattern)(output, 1).length === 0);
    const isWord = /[\p{L}&]/u.test(pattern.text);
    for (const by of isWord ? ["", ...newWords.slice(0, 3)] : glues) {
      if (isGone || !isWord) edits.push(priced({ kind: "replace", pattern, by }, 1.6 + cost));
    }
  }
  return edits;
}

export function editMoves(texts: readonly string[], edits: readonly Priced<Step>[], wanted: Wanted): Move[] {
  return edits.flatMap(({ item, cost }) => attempt(item, cost, texts, wanted));
}
