import { grouped } from "../../grouping";
import { memo } from "../../memo";
import { keyOf } from "../run";
import { type Candidate, cheapest, type Task } from "./task";

/** Pieces that give the same texts on the examples, the least costly first. */
export type Slot = readonly Candidate[];

/** A way to spell out every output, a slot at a time. */
export interface Path {
  readonly slots: readonly Slot[];
  /** The cost of the seams between its pieces. */
  readonly seams: number;
  /** With the least costly piece of each slot. */
  readonly cost: number;
}

const MOST_PIECES = 16;
const PATHS_A_STATE = 8;
const STATES_AN_OFFSET = 12;

const LETTERS = /^[\p{L}\p{M}]{2}$/u;

/**
 * The least costly concatenations that give every output: k shortest paths, where a state is how far each output has
 * been written. It does the job of intersecting FlashFill's graphs, and builds only the part that can be reached.
 */
export function cheapestPaths(task: Task, candidates: readonly Candidate[]): Path[] {
  const { outputs } = task;
  const lead = outputs[0] ?? "";
  const slots = [...grouped(candidates, ({ texts }) => keyOf(texts)).values()].map((alike) =>
    cheapest(alike, MOST_PIECES),
  );
  const byInitial = grouped(slots, (slot) => slot[0]?.texts[0]?.[0] ?? "");
  const constant = constantsFor(task);
  const isOneOutput = new Set(outputs).size === 1;

  const states = Array.from({ length: lead.length + 1 }, () => new Map<string, { offsets: number[]; paths: Path[] }>());
  states[0]?.set("", { offsets: outputs.map(() => 0), paths: [{ slots: [], seams: 0, cost: 0 }] });
  for (let at = 0; at < lead.length; at++) {
    const here = [...(states[at]?.values() ?? [])].map(({ offsets, paths }) => {
      const best = cheapest(paths, PATHS_A_STATE);
      return { offsets, paths: best, cost: best[0]?.cost ?? 0 };
    });
    for (const { offsets, paths } of cheapest(here, STATES_AN_OFFSET)) {
      const seam = seamAt(outputs, offsets);
      for (const slot of [...(byInitial.get(lead[at] ?? "") ?? []), ...sharedTexts(outputs, offsets).map(constant)]) {
        const [piece] = slot;
        if (!piece?.texts.every((text, example) => outputs[example]?.startsWith(text, offsets[example]))) continue;
        const ends = offsets.map((offset, example) => offset + (piece.texts[example]?.length ?? 0));
        const arrivals = states[ends[0] ?? 0];
        const state = arrivals?.get(ends.join()) ?? { offsets: ends, paths: [] };
        for (const path of paths) {
          const constants = [path.slots.at(-1)?.[0], piece].filter((one) => one?.item.kind === "constant").length;
          // One output cannot show that "Male" is the input "M" and then "ale".
          if (constants === 2 || (constants === 1 && isOneOutput && seam.splitsWord)) continue;
          state.paths.push({
            slots: [...path.slots, slot],
            seams: path.seams + seam.cost,
            cost: path.cost + seam.cost + piece.cost,
          });
        }
        if (state.paths.length > 0) arrivals?.set(ends.join(), state);
      }
    }
  }
  const complete = states[lead.length]?.get(outputs.map(({ length }) => length).join())?.paths ?? [];
  return cheapest(
    complete.filter((path) => path.slots.some(([piece]) => piece?.item.kind !== "constant")),
    PATHS_A_STATE,
  );
}

/** Pieces seldom meet inside a word or a number. */
function seamAt(outputs: readonly string[], offsets: readonly number[]): { cost: number; splitsWord: boolean } {
  const pairs = outputs.map((output, example) => {
    const offset = offsets[example] ?? 0;
    return offset > 0 ? output.slice(offset - 1, offset + 1) : "";
  });
  const splitsWord = pairs.every((pair) => LETTERS.test(pair));
  const splitsNumber = pairs.some((pair) => /^\d\d$/.test(pair));
  return { splitsWord, cost: splitsNumber ? 1.5 : splitsWord ? 1 : 0 };
}

/** The texts with which all the outputs go on from these offsets, ending where a run of letters or digits does. */
function sharedTexts(outputs: readonly string[], offsets: readonly number[]): string[] {
  const rest = outputs[0]?.slice(offsets[0]) ?? "";
  const texts: string[] = [];
  let text = "";
  for (const character of rest) {
    if (!outputs.every((output, example) => output.startsWith(character, (offsets[example] ?? 0) + text.length))) break;
    if (text.length > 4 && LETTERS.test(text.slice(-1) + character)) texts.pop();
    text += character;
    texts.push(text);
  }
  return texts;
}

/** A constant is cheap if it is punctuation, and dear if it could have come from the input. */
function constantsFor({ examples, outputs }: Task): (text: string) => Slot {
  const words =
    examples[0]?.inputs
      .join(" ")
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? [];
  const runCost = memo((run: string): number => {
    const isEchoed = words.some((word) => word.startsWith(run) || (word.length > 2 && run.includes(word)));
    return (/\d/.test(run) ? 3 + 0.7 * run.length : 1.5 + 0.15 * run.length) + (isEchoed ? 4 : 0);
  });
  const trust = examples.length > 1 ? 0.7 : 1;
  return memo((text: string): Slot => {
    const runs = text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
    const cost = 0.7 + 0.05 * text.length + trust * runs.reduce((sum, run) => sum + runCost(run), 0);
    return [{ item: { kind: "constant", text }, cost, texts: outputs.map(() => text) }];
  });
}
