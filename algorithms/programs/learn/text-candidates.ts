import { grouped } from "../../grouping";
import type { CaseStyle, Source } from "../language";
import { keyOf } from "../run";
import { CASES } from "../steps";
import { editMoves, editsFor, type Move, patternMoves, sliceMoves, type Wanted } from "./moves";
import { type Candidate, cheapest, type Priced, patternsFor, priced, type Selection, type Task } from "./task";

const PIECE_COST = 2;
const CASE_COSTS: readonly (readonly [CaseStyle, number])[] = [
  ["upper", 0.4],
  ["lower", 0.4],
  ["title", 0.45],
  ["sentence", 0.6],
  ["capital", 0.7],
  ["pascal", 1.5],
  ["camel", 1.5],
];

/** How many selections of each depth are taken a step further, and how many of those are also edited and sliced. */
const BEAM = { second: 70, third: 12, thorough: 40 };
const MOST_SOURCES = 10;

/**
 * Bottom-up enumeration of a column's steps, up to three deep. Steps that give the same on all the examples are taken
 * further as one (observational equivalence), and the last step must give a part of the output.
 */
export function textCandidates(task: Task, column: number): { candidates: Candidate[]; selections: Selection[] } {
  const texts = task.examples.map(({ inputs }) => inputs[column] ?? "");
  if (texts.includes("")) return { candidates: [], selections: [] };
  const folded = task.outputs.map((output) => output.toLowerCase());
  const isPart: Wanted = (text, example) => {
    const output = folded[example] ?? "";
    return text !== "" && text.length <= output.length && output.includes(text.toLowerCase());
  };
  const isWhole: Wanted = (text, example) => text.toLowerCase() === folded[example];
  const holdsAll: Wanted = (text, example) => text.toLowerCase().includes(folded[example] ?? "");
  const isPartOrMore: Wanted = (text, example) => isPart(text, example) || holdsAll(text, example);
  const anything: Wanted = (text) => text !== "";

  const patterns = patternsFor(task, column);
  const edits = editsFor(patterns, texts, task.outputs);
  const whole: Selection = { texts, sources: [priced({ column, steps: [] }, 0)] };
  const first = merged(
    after(whole, [
      ...patternMoves(texts, patterns, 8, anything),
      ...editMoves(texts, edits, anything),
      ...sliceMoves(texts, isPart, true),
    ]),
  );
  const second = merged(
    first
      .filter(isWorthRefining)
      .slice(0, BEAM.second)
      .concat(first.filter(isRewritten))
      .filter((selection, index, all) => all.indexOf(selection) === index)
      .flatMap((selection, rank) => {
        const isThorough = rank < BEAM.thorough || isRewritten(selection);
        return after(selection, [
          ...(rank < BEAM.second ? patternMoves(selection.texts, patterns, 2, isPartOrMore) : []),
          ...(rank < BEAM.thorough ? editMoves(selection.texts, edits, isPart) : []),
          ...(isThorough ? sliceMoves(selection.texts, isPart, selection.texts.every(isCode)) : []),
        ]);
      }),
  );
  const third = second
    .filter((selection) => selection.texts.every(holdsAll) && !selection.texts.every(isWhole))
    .slice(0, BEAM.third)
    .flatMap((selection) => after(selection, patternMoves(selection.texts, patterns, 1, isWhole)));

  const candidates = merged([whole, ...first, ...second, ...third]).flatMap((selection) =>
    inEachCase(selection, task.outputs, selection.texts.every(isPart)),
  );
  return { candidates, selections: [whole, ...first] };
}

/** Only in a code do places in the middle mean something. */
function isCode(text: string): boolean {
  return text.length <= 20 && /\d/.test(text) && !text.includes(" ");
}

function isWorthRefining({ texts }: Selection): boolean {
  return texts.some((text) => text.length > 1);
}

/** Such as the digits alone of a phone number, which are then sliced. */
function isRewritten({ sources }: Selection): boolean {
  return sources.some(({ item }) => item.steps.some((step) => step.kind === "join" && step.glue === ""));
}

function after({ sources }: Selection, moves: readonly Move[]): Selection[] {
  const best = sources.slice(0, 3);
  return moves.map(({ item: step, cost, texts }) => ({
    texts,
    sources: best.map(({ item, cost: before }) =>
      priced<Source>({ column: item.column, steps: [...item.steps, step] }, before + cost),
    ),
  }));
}

function merged(selections: readonly Selection[]): Selection[] {
  const costOf = ({ sources }: Selection): number => sources[0]?.cost ?? 0;
  return [...grouped(selections, ({ texts }) => keyOf(texts)).values()]
    .map((alike) => ({
      texts: alike[0]?.texts ?? [],
      sources: cheapest(
        alike.flatMap(({ sources }) => sources),
        MOST_SOURCES,
      ),
    }))
    .sort((one, other) => costOf(one) - costOf(other));
}

/** The selection as it is, and in each letter case that changes it, wherever that is a part of every output. */
function inEachCase({ texts, sources }: Selection, outputs: readonly string[], isLikely: boolean): Candidate[] {
  // Punctuation that is the same in every example is a constant, and says nothing of the input.
  if (new Set(texts).size === 1 && !/[\p{L}\d]/u.test(texts[0] ?? "")) return [];
  if (!isLikely && (sources[0]?.item.steps.length ?? 0) > 0) return [];
  const fits = (results: readonly string[]): boolean =>
    results.every((text, example) => text !== "" && outputs[example]?.includes(text));
  const pieces = (results: readonly string[], style?: Priced<CaseStyle>): Candidate[] =>
    sources.map(({ item: { column, steps }, cost }) => ({
      item: { kind: "text", column, steps: style ? [...steps, { kind: "case", style: style.item }] : steps },
      cost: PIECE_COST + cost + (style?.cost ?? 0),
      texts: results,
    }));
  return [
    ...(fits(texts) ? pieces(texts) : []),
    ...CASE_COSTS.flatMap(([style, cost]) => {
      if (!outputs[0]?.includes(CASES[style](texts[0] ?? ""))) return [];
      const results = texts.map(CASES[style]);
      return fits(results) && keyOf(results) !== keyOf(texts) ? pieces(results, priced(style, cost)) : [];
    }),
  ];
}
