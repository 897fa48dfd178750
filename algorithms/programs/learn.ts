import { grouped } from "../grouping";
import type { Cells, Example, Program } from "./language";
import { BranchLearner } from "./learn/branches";
import type { Priced, Task } from "./learn/task";
import { compile, keyOf } from "./run";
import { outlineOf, rowOutline, shapeOf, variedSample } from "./shapes";

/** The search starts from this many examples, and takes in others only as they prove its program wrong. */
const FIRST_EXAMPLES = 5;
/** Past this many searches, the examples that are still unexplained are looked up. */
const MOST_SEARCHES = 80;
const RANKING_ROWS = 48;
/** An example with a longer cell or output is looked up. */
export const LONGEST_EXAMPLE = 1000;

export interface Learned {
  readonly program: Program;
  /** Other programs that give every example's output, with how much more each costs. */
  readonly rivals: readonly Priced<Program>[];
}

/** Two examples that want different outputs for the same inputs, if there are any. */
export function contradictionIn(examples: readonly Example[]): [Example, Example] | undefined {
  for (const [one, ...others] of grouped(examples, ({ inputs }) => keyOf(inputs)).values()) {
    const other = others.find(({ output }) => output !== one?.output);
    if (one && other) return [one, other];
  }
  return undefined;
}

/**
 * The likeliest program that gives every example's output; the examples must not contradict each other. `rows` are a
 * fair sample of the inputs that it is meant for. The order of the examples does not matter.
 */
export function learn(examples: readonly Example[], rows: readonly Cells[], only?: Task["only"]): Learned {
  const distinct = [...new Map(examples.map((example) => [keyOf(example.inputs), example]))]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, example]) => example);
  const searchable = variedSample(
    distinct.filter(({ inputs, output }) => isShort([...inputs, output])),
    ({ inputs, output }) => rowOutline(inputs) + outlineOf(output),
    distinct.length,
  );
  const learner = new BranchLearner(rankingRows(rows), only);
  const taken = searchable.slice(0, FIRST_EXAMPLES);
  for (;;) {
    const programs = learner.learn(taken);
    const [wrong] = unexplained(programs[0]?.item, searchable);
    if (!wrong || taken.includes(wrong) || learner.searches > MOST_SEARCHES || taken.length > MOST_SEARCHES / 2) {
      return completed(programs, distinct);
    }
    taken.push(wrong);
  }
}

function isShort(texts: readonly string[]): boolean {
  return texts.every(({ length }) => length <= LONGEST_EXAMPLE);
}

/** Mostly a fair sample, with a few rows of the rarer shapes, where programs are apt to differ. */
function rankingRows(rows: readonly Cells[]): Cells[] {
  const usable = rows.filter((cells) => isShort(cells) && cells.some((cell) => cell !== ""));
  const stride = Math.ceil(usable.length / RANKING_ROWS);
  const fair = usable.filter((_, row) => row % stride === 0);
  return [...new Set([...fair, ...variedSample(usable, (cells) => cells.map(shapeOf).join("\t"), RANKING_ROWS / 3)])];
}

function unexplained(program: Program | undefined, examples: readonly Example[]): Example[] {
  const run = compile(program ?? { lookups: [], branches: [] });
  return examples.filter(({ inputs, output }) => (run(inputs) ?? "") !== output);
}

function completed([best, ...others]: readonly Priced<Program>[], examples: readonly Example[]): Learned {
  const rest = unexplained(best?.item, examples);
  const withRest = (program?: Program): Program => ({
    lookups: [...(program?.lookups ?? []), ...rest],
    branches: program?.branches ?? [],
  });
  const rivals = others.map(({ item, cost }) => ({ item: withRest(item), cost }));
  return {
    program: withRest(best?.item),
    rivals: rivals.filter(({ item }) => unexplained(item, examples).length === 0),
  };
}
