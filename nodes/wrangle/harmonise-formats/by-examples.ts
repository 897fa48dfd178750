import { grouped } from "@/algorithms/grouping";
import type { Example, Program } from "@/algorithms/programs/language";
import { learn } from "@/algorithms/programs/learn";
import { compile, keyOf } from "@/algorithms/programs/run";
import { outlineOf, rowOutline, variedSample } from "@/algorithms/programs/shapes";
import { shareOf } from "@/algorithms/sums";
import type { Evidence } from "./examples";
import type { Finding } from "./finding";
import type { Wanted } from "./wanted";

const FIRST_EXAMPLES = 3;
const MOST_ROUNDS = 5;
const LEAST_DISTINCT = 4;
/** Learning is given up for a format after it has failed on this many columns. */
const MOST_FAILURES = 2;
const MOST_KEPT = 24;

/** The usual outlines of some values. Columns that have the same are probably in the same format. */
export function formatOf(values: readonly string[]): string {
  const outlines = [...grouped(values.slice(0, 40), outlineOf)];
  const most = Math.max(...outlines.map(([, alike]) => alike.length));
  return outlines
    .flatMap(([outline, alike]) => (alike.length >= most / 2 ? outline : []))
    .sort()
    .join("\n");
}

/** Learns the programs of one target column. A program that one source taught is tried on the others first. */
export class ProgramLibrary {
  private readonly programs: { program: Program; taught: ReadonlySet<Example> }[] = [];
  private readonly failures = new Map<string, Program[]>();

  constructor(
    private readonly wanted: Wanted,
    private readonly leastValidation: number,
  ) {}

  /** The best program for a column with these examples and values, if the examples call for any. */
  find(evidence: Evidence, values: readonly string[]): Finding | undefined {
    const changing = evidence.examples.filter(({ inputs, output }) => inputs[0] !== output);
    const distinct = [...new Map(changing.map((example) => [keyOf(example.inputs), example])).values()];
    if (distinct.length < LEAST_DISTINCT) return undefined;
    for (const { program, taught } of this.programs) {
      const run = compile(program);
      if (shareOf(changing, ({ inputs, output }) => run(inputs) === output) < 0.97) continue;
      const finding = this.validated(
        program,
        evidence,
        evidence.examples.filter((example) => !taught.has(example)),
      );
      if (finding.validation >= this.leastValidation) return finding;
    }

    const format = formatOf(changing.map(({ inputs }) => inputs[0] ?? ""));
    const failed = this.failures.get(format) ?? [];
    const training = [...grouped(distinct, ({ inputs }) => rowOutline(inputs)).values()]
      .flat()
      .filter((_, index) => index % 2 === 0);
    const program = failed[MOST_FAILURES - 1] ?? bestProgram(training, values, this.wanted);
    const seen = new Set(training.map(({ inputs }) => keyOf(inputs)));
    const finding = this.validated(
      program,
      evidence,
      evidence.examples.filter(({ inputs }) => !seen.has(keyOf(inputs))),
    );
    if (finding.validation < this.leastValidation) this.failures.set(format, [...failed, program]);
    else if (this.programs.length < MOST_KEPT) this.programs.push({ program, taught: new Set(training) });
    return program.branches.length > 0 ? finding : undefined;
  }

  /**
   * Validation is the share of the held-out examples that the program gets right, of those that it would change. It is
   * trusted with a value that looks right already only where the examples show that values of that outline are not.
   */
  private validated(program: Program, { examples, from }: Evidence, heldOut: readonly Example[]): Finding {
    const { wanted } = this;
    const run = compile(program);
    const trials = heldOut.flatMap(({ inputs: [before = ""], output }) => {
      const after = run([before]);
      return after && wanted.accepts(after) ? { before, after, output, isRight: after === output } : [];
    });
    // A column of numbers or dates has one scale and one order throughout, whatever the outlines of its values.
    const classOf = kindOf(wanted) ? () => "" : outlineOf;
    const deceptive = new Set<string>();
    for (const [outline, alike] of grouped(
      trials.filter(({ before }) => wanted.accepts(before)),
      ({ before }) => classOf(before),
    )) {
      const changed = alike.filter(({ before, after }) => before !== after);
      const isNeeded = changed.length >= Math.max(LEAST_DISTINCT, alike.length / 2);
      if (isNeeded && shareOf(changed, ({ isRight }) => isRight) >= this.leastValidation) deceptive.add(outline);
    }
    const isDue = (before: string): boolean =>
      !wanted.accepts(before) || (deceptive.size > 0 && deceptive.has(classOf(before)));
    const made = trials.filter(({ before, after }) => before !== after && isDue(before));
    const proven = new Set(made.filter(({ isRight }) => isRight).map(({ before }) => outlineOf(before)));
    return {
      program,
      from,
      examples: examples.length,
      validation: made.length < 2 ? 0 : shareOf(made, ({ isRight }) => isRight),
      allows: (before, after) =>
        isDue(before) && (wanted.values.has(after) || proven.has(outlineOf(before)) || wanted.accepts(before)),
    };
  }
}

/** The kind of piece that must write a number or a date. Dropping the point also turns 1.25 into 125, until it meets 1.5. */
function kindOf({ form }: Wanted): "number" | "moment" | undefined {
  return form?.kind === "number" || form?.kind === "moment" ? form.kind : undefined;
}

/** Found examples are noisy, so one is taken in only if the program that it leads to does better on them all. */
function bestProgram(training: readonly Example[], values: readonly string[], wanted: Wanted): Program {
  const rows = values.slice(0, 200).map((value) => [value]);
  function attempt(taken: readonly Example[]): {
    taken: readonly Example[];
    program: Program;
    missed: Example[];
    score: number;
  } {
    const program = { lookups: [], branches: learn(taken, rows, kindOf(wanted)).program.branches };
    const run = compile(program);
    const missed = training.filter(({ inputs, output }) => run(inputs) !== output);
    const wrong = missed.filter(({ inputs }) => run(inputs) !== null);
    return { taken, program, missed, score: -missed.length - wrong.length / 2 - program.branches.length };
  }
  const commonestFirst = (examples: readonly Example[]): Example[] =>
    variedSample(examples, ({ inputs }) => rowOutline(inputs), examples.length);

  const tried = new Set(commonestFirst(training).slice(0, FIRST_EXAMPLES));
  let best = attempt([...tried]);
  for (let round = 1; round < MOST_ROUNDS; round++) {
    const fresh = commonestFirst(best.missed.filter((example) => !tried.has(example)));
    if (fresh.length === 0) break;
    // A program that misses most of them was misled by its first examples, so it starts again from others.
    const isMisled = best.missed.length > training.length / 2 && round % 2 === 0;
    const added = fresh.slice(0, isMisled ? 2 : 1);
    for (const example of added) tried.add(example);
    const next = attempt(isMisled ? added : [...best.taken, ...added]);
    if (next.score > best.score) best = next;
  }
  return best.program;
}
