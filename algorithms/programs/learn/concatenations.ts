import { grouped } from "../../grouping";
import { memo } from "../../memo";
import type { Branch, Condition, Piece } from "../language";
import { token } from "../patterns";
import { compileCondition, compilePiece, keyOf } from "../run";
import { lackAmong, oddnessAmong } from "../shapes";
import { momentCandidates } from "./moment-candidates";
import { numberCandidates } from "./number-candidates";
import { cheapestPaths, type Path, type Slot } from "./paths";
import { type Candidate, cheapest, type Priced, priced, type Task } from "./task";
import { textCandidates } from "./text-candidates";

/** What it costs to fail on every unlabelled row, or to give something unlike the examples' outputs. */
const MISFIT_COST = 8;
const STRANGER_WEIGHT = 0.2;
const FAMILY_BONUS = 2;
const MOST_RIVALS = 8;
/** Programs that cost this much more than the best are not worth a look. */
const MARGIN = 6;
const CONVERTED_SELECTIONS = 40;

interface Tried extends Candidate {
  /** On the unlabelled rows. */
  readonly results: readonly string[];
  /** The cost, with how well the results fit. */
  readonly merit: number;
}

/** The best concatenations that give every output, each differing from the others on some unlabelled row. */
export function learnConcatenations(task: Task): Priced<Branch>[] {
  const columns = task.examples[0]?.inputs.map((_, column) => column) ?? [];
  const candidates = columns.flatMap((column) => {
    const text = textCandidates(task, column);
    const selections = text.selections.slice(0, CONVERTED_SELECTIONS);
    return [...text.candidates, ...numberCandidates(task, selections), ...momentCandidates(task, selections)];
  });
  const paths = cheapestPaths(
    task,
    candidates.filter(({ item }) => !task.only || item.kind === task.only),
  );
  const weights = failureWeights(task);
  const tried = memo((slot: Slot) => trySlot(task, slot, weights));
  const misfit = misfitAmong(task.outputs, weights);
  const programs = paths
    .filter(({ cost }) => cost <= (paths[0]?.cost ?? 0) + MARGIN)
    .flatMap((path) =>
      fillings(path.slots.map(tried)).map((pieces) => {
        const results = task.rows.map((_, row) => {
          const parts = pieces.map((piece) => piece.results[row]);
          return parts.includes("") ? "" : parts.join("");
        });
        return { pieces, results, cost: costOf(path, pieces) + misfit(results) };
      }),
    );
  const distinct = grouped(cheapest(programs, programs.length), ({ results }) => keyOf(results));
  return [...distinct.values()]
    .flatMap((alike) => alike.slice(0, task.rows.length > 0 ? 1 : MOST_RIVALS))
    .slice(0, MOST_RIVALS)
    .map(({ pieces, cost }) => {
      const items = pieces.map(({ item }) => item);
      return priced({ when: guardsFor(task, items), pieces: items }, cost);
    });
}

/**
 * What it counts to fail on each unlabelled row. A row that lacks something which all the examples have, such as an
 * at sign, may well be one that the program is not meant for, and making a value of it would be no merit.
 */
function failureWeights({ examples, rows }: Task): number[] {
  const lacks = lackAmong(examples.map(({ inputs }) => inputs.join(" ")));
  return rows.map((cells) => (lacks(cells.join(" ")) ? STRANGER_WEIGHT : 1));
}

/** A few rows that do not fit are dirt, which no program should bend to; many are a sign of the wrong program. */
function misfitAmong(known: readonly string[], weights: readonly number[]): (results: readonly string[]) => number {
  const oddness = memo(oddnessAmong(known));
  return (results) => {
    const total = results.reduce((sum, result, row) => sum + (result ? oddness(result) : (weights[row] ?? 1)), 0);
    return MISFIT_COST * (total / (results.length + 3)) ** 1.5;
  };
}

function trySlot({ rows }: Task, slot: Slot, weights: readonly number[]): Tried[] {
  const misfit = misfitAmong(slot[0]?.texts ?? [], weights);
  return slot
    .map((candidate) => {
      const results = rows.map(compilePiece(candidate.item));
      return { ...candidate, results, merit: candidate.cost + misfit(results) };
    })
    .sort((one, other) => one.merit - other.merit);
}

/** The best piece of each slot; the same with one piece exchanged; and with pieces of one family wherever there are any. */
function fillings(slots: readonly (readonly Tried[])[]): Tried[][] {
  const best = slots.flatMap((slot) => slot.slice(0, 1));
  const exchanged = slots.flatMap((slot, index) =>
    [...grouped(slot, ({ results }) => keyOf(results)).values()]
      .slice(1, 5)
      .flatMap((alike) => alike.slice(0, 1).map((piece) => best.with(index, piece))),
  );
  const families = new Set(slots.flat().flatMap(({ family }) => family ?? []));
  const related = [...families].map((family) =>
    best.map((piece, index) => slots[index]?.find((other) => other.family === family) ?? piece),
  );
  return [best, ...exchanged, ...related];
}

function costOf({ seams }: Path, pieces: readonly Candidate[]): number {
  const families = pieces.flatMap(({ family }) => family ?? []);
  const repeats = families.length - new Set(families).size;
  return pieces.reduce((sum, { cost }) => sum + cost, seams) - FAMILY_BONUS * repeats;
}

/** "The last word, then the first" needs two words: it must not make "Cher, Cher". */
function guardsFor({ examples }: Task, pieces: readonly Piece[]): Condition[] {
  const texts = pieces.filter((piece) => piece.kind === "text");
  return [...new Set(texts.map(({ column }) => column))].flatMap((column) => {
    const firsts = texts.filter((piece) => piece.column === column).map(({ steps }) => steps[0]);
    const isFromEnd = firsts.map((step) => step?.kind === "match" && step.nth < 0);
    if (!isFromEnd.includes(true) || !isFromEnd.includes(false)) return [];
    const guards = (["word", "code"] as const).map(
      (name): Condition => ({ column, test: { kind: "holds", pattern: token(name), times: 2 }, negated: false }),
    );
    return guards.find((guard) => examples.every(({ inputs }) => compileCondition(guard)(inputs))) ?? [];
  });
}
