import type { Cells, Example } from "./language";
import type { Learned } from "./learn";
import { compile, keyOf } from "./run";
import { oddnessAmong, rowOutline, variedSample } from "./shapes";

/** Rivals that cost this much more than the best program are too unlikely to raise a doubt. */
const MARGIN = 2.5;

export type Doubt = {
  readonly inputs: Cells;
  readonly output: string | null;
  /** What other programs that fit the examples give, the likeliest first. */
  readonly alternatives: readonly string[];
  readonly cause: "does-not-apply" | "programs-disagree" | "unlike-examples";
  /** From 0 to 1. */
  readonly doubt: number;
};

type Dissent = { readonly text: string; readonly weight: number };

/** What the likely rivals give for a row in place of `output`, each weighted by its odds against the best program. */
function dissentOf({ rivals }: Learned): (cells: Cells, output: string | null) => Dissent[] {
  const likely = rivals
    .filter(({ cost }) => cost <= MARGIN)
    .map(({ item, cost }) => ({ run: compile(item), weight: Math.exp(-cost) }));
  return (cells, output) =>
    likely.flatMap(({ run, weight }) => {
      const text = run(cells);
      return text && text !== output ? { text, weight } : [];
    });
}

function agreementDespite(dissent: readonly Dissent[]): number {
  return 1 / dissent.reduce((sum, { weight }) => sum + weight, 1);
}

/** How far the programs that fit the examples agree with the best on a row, from 0 to 1. */
export function agreementOf(learned: Learned): (cells: Cells) => number {
  const [run, dissent] = [compile(learned.program), dissentOf(learned)];
  return (cells) => agreementDespite(dissent(cells, run(cells)));
}

/** The rows where another example would teach most, the most doubtful first, and as unlike each other as can be. */
export function leastSure(
  learned: Learned,
  examples: readonly Example[],
  rows: readonly Cells[],
  most: number,
): Doubt[] {
  const [run, dissentOn] = [compile(learned.program), dissentOf(learned)];
  const oddness = oddnessAmong(examples.map(({ output }) => output).filter(Boolean));
  const settled = new Set(examples.map(({ inputs }) => keyOf(inputs)));

  const doubts = [...new Map(rows.map((cells) => [keyOf(cells), cells]))].flatMap(([key, inputs]): Doubt | [] => {
    if (settled.has(key) || inputs.every((cell) => cell.trim() === "")) return [];
    const output = run(inputs);
    const dissent = dissentOn(inputs, output);
    const found = { inputs, output, alternatives: [...new Set(dissent.map(({ text }) => text))].slice(0, 3) };
    if (output === null) return { ...found, cause: "does-not-apply", doubt: 1 };
    const doubt = 1 - (output !== "" && oddness(output) === 1 ? 0.5 : 1) * agreementDespite(dissent);
    return doubt > 0 ? { ...found, cause: dissent.length > 0 ? "programs-disagree" : "unlike-examples", doubt } : [];
  });
  const byDoubt = (one: Doubt, other: Doubt): number => other.doubt - one.doubt;
  const kinds = variedSample(doubts.sort(byDoubt), ({ cause, inputs }) => cause + rowOutline(inputs), most);
  return kinds.sort(byDoubt);
}
