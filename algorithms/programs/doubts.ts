import type { Cells, Example } from "./language";
import type { Learned } from "./learn";
import { compile, keyOf } from "./run";
import { oddnessAmong, rowOutline, variedSample } from "./shapes";

/** Rivals that cost this much more than the best program are too unlikely to raise a doubt. */
const MARGIN = 2.5;

const ODD_CONFIDENCE = 0.6;
/** Below this, a result is more likely wrong than right. */
export const LEAST_CONFIDENCE = 0.5;

export type Judgement = {
  readonly inputs: Cells;
  readonly output: string | null;
  /** What other programs that fit the examples give, the likeliest first. */
  readonly alternatives: readonly string[];
  readonly cause: "does-not-apply" | "programs-disagree" | "unlike-examples" | null;
  /** From 0 to 1. */
  readonly confidence: number;
};

/** How sure the best program is of a row: less as likely rivals give something else, or as its result is unusual. */
export function judgeOf({ program, rivals }: Learned, examples: readonly Example[]): (inputs: Cells) => Judgement {
  const run = compile(program);
  const likely = rivals
    .filter(({ cost }) => cost <= MARGIN)
    .map(({ item, cost }) => ({ run: compile(item), odds: Math.exp(-cost) }));
  const oddness = oddnessAmong(examples.map(({ output }) => output).filter(Boolean));
  return (inputs) => {
    const output = run(inputs);
    const dissent = likely.flatMap(({ run, odds }) => {
      const text = run(inputs);
      return text && text !== output ? { text, odds } : [];
    });
    const found = { inputs, output, alternatives: [...new Set(dissent.map(({ text }) => text))].slice(0, 3) };
    if (output === null) return { ...found, cause: "does-not-apply", confidence: 0 };
    const isOdd = output !== "" && oddness(output) === 1;
    const confidence = (isOdd ? ODD_CONFIDENCE : 1) / dissent.reduce((sum, { odds }) => sum + odds, 1);
    return { ...found, confidence, cause: dissent.length > 0 ? "programs-disagree" : isOdd ? "unlike-examples" : null };
  };
}

/** The rows where another example would teach most, the least sure first, and as unlike each other as can be. */
export function leastSure(
  learned: Learned,
  examples: readonly Example[],
  rows: readonly Cells[],
  most: number,
): Judgement[] {
  const open = new Map(rows.filter((cells) => cells.some((cell) => cell.trim())).map((cells) => [keyOf(cells), cells]));
  for (const { inputs } of examples) open.delete(keyOf(inputs));
  const byConfidence = (one: Judgement, other: Judgement): number => one.confidence - other.confidence;
  const doubts = [...open.values()]
    .map(judgeOf(learned, examples))
    .filter(({ cause }) => cause !== null)
    .sort(byConfidence);
  return variedSample(doubts, ({ cause, inputs }) => cause + rowOutline(inputs), most).sort(byConfidence);
}
