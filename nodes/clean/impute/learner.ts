import type { Encoding } from "./encoding";
import { type Frame, rowsWhere } from "./frame";
import { type Guesser, LEARNERS, type Lesson, MOST_DONORS } from "./methods";
import { type Evidence, outputsOf, Regression } from "./regression";
import { type ColumnReport, METHODS, type MethodName } from "./report";

const FOLDS = 5;
/** Folds are tested until this many known cells have been. */
const ENOUGH_TESTS = 600;
const MOST_TESTS = 2000;
/** With this many rows to learn from, the tested ones would add too little to learn again. */
const PLENTY = 8000;
/** A method must have this share of a simpler one's error, or less, to be taken in its place. */
const MARGIN = 0.99;
/** Nearest neighbours compare every gap with every donor, so they are not tried beyond this many comparisons. */
const MOST_COMPARISONS = 30_000_000;

/** The chosen way to fill one column. */
export interface Model extends Pick<ColumnReport, "errors" | "tested"> {
  readonly method: MethodName;
  /** Each row's value, as it is encoded, and how far it can be trusted. */
  guess(rows: Frame): { values: Float64Array; confidences: Float64Array };
}

/** Tries the methods on known cells of a sample that they have not seen, and takes the best. */
export class Learner {
  /** By fold, one that has not seen it. The last has seen every row. */
  private readonly regressions = new Map<number, Regression>();

  constructor(
    private readonly encodings: readonly Encoding[],
    private readonly sample: Frame,
    private readonly seed: number,
  ) {}

  /** `gaps` is how many cells of the whole table are empty. */
  learn(target: number, { gaps, effort }: { gaps: number; effort: number }, wanted: MethodName | "best"): Model {
    const values = this.sample.columns[target] as Float64Array;
    const known = rowsWhere(this.sample.size, (row) => !Number.isNaN(values[row]));
    const outputs = outputsOf(this.encodings[target] as Encoding);
    const read = readerOf(values, known, outputs);
    const isAffordable = (name: MethodName): boolean => name !== "neighbours" || gaps * MOST_DONORS <= MOST_COMPARISONS;
    const names = (Object.keys(METHODS) as MethodName[]).filter((name) =>
      wanted === "best" ? isAffordable(name) : name === wanted || name === "typical",
    );
    const lessonOf = (fold: number): Lesson => ({
      evidence: this.regression(fold).evidence(this.sample, target),
      rows: known.filter((row) => row % FOLDS !== fold),
      target: values,
      outputs,
      seed: this.seed,
      effort,
    });

    const losses = new Map<MethodName, number>();
    const guessers = new Map<MethodName, Guesser>();
    let tested = 0;
    for (let fold = 0; fold < FOLDS && tested < ENOUGH_TESTS; fold++) {
      const [lesson, tests] = [lessonOf(fold), known.filter((row) => row % FOLDS === fold).subarray(0, MOST_TESTS)];
      if (lesson.rows.length === 0 || tests.length === 0) continue;
      for (const name of names) {
        const guesser = LEARNERS[name](lesson);
        guessers.set(name, guesser);
        losses.set(name, (losses.get(name) ?? 0) + lossOf(guesser, lesson, tests, read));
      }
      tested += tests.length;
    }
    const errorOf = (name: MethodName): number =>
      ((losses.get(name) ?? 0) / Math.max(1, tested)) ** (outputs === 1 ? 0.5 : 1);
    const method =
      wanted === "best" ? names.reduce((best, name) => (errorOf(name) < MARGIN * errorOf(best) ? name : best)) : wanted;

    const kept = known.length >= PLENTY ? guessers.get(method) : undefined;
    const guesser = kept ?? LEARNERS[method](lessonOf(FOLDS));
    const regression = this.regression(kept ? 0 : FOLDS);
    const explained = Math.max(0, 1 - (errorOf(method) / (errorOf("typical") || 1)) ** 2);
    return {
      method,
      tested,
      errors: Object.fromEntries(names.map((name) => [name, errorOf(name)])),
      guess: (rows) => guessAll(guesser, regression.evidence(rows, target), outputs, read, explained),
    };
  }

  private regression(fold: number): Regression {
    const rows = rowsWhere(this.sample.size, (row) => row % FOLDS !== fold);
    const regression = this.regressions.get(fold) ?? new Regression(this.encodings, this.sample, rows);
    this.regressions.set(fold, regression);
    return regression;
  }
}

type Reader = (scores: Float64Array) => number;

/** Makes a value of a guess: a number within the known range, or the likeliest level that has a name. */
function readerOf(values: Float64Array, known: Int32Array, outputs: number): Reader {
  if (outputs > 1) return (scores) => scores.indexOf(Math.max(...scores.subarray(0, -1)));
  const sorted = Float64Array.from(known, (row) => values[row] ?? 0).sort();
  return ([guess = 0]) => Math.min(Math.max(guess, sorted[0] ?? 0), sorted.at(-1) ?? 0);
}

/** The sum of squared errors, or the number of wrong levels. */
function lossOf(guesser: Guesser, { evidence, target, outputs }: Lesson, tests: Int32Array, read: Reader): number {
  const [guess, scores] = [guesser(evidence), new Float64Array(outputs)];
  return tests.reduce((loss, row) => {
    guess(row, scores);
    const off = read(scores) - (target[row] ?? 0);
    return loss + (outputs === 1 ? off ** 2 : Number(off !== 0));
  }, 0);
}

/** A level's confidence is its score. A number's is the share of the column's variance that the method explains. */
function guessAll(
  guesser: Guesser,
  evidence: Evidence,
  outputs: number,
  read: Reader,
  explained: number,
): ReturnType<Model["guess"]> {
  const [guess, scores] = [guesser(evidence), new Float64Array(outputs)];
  const confidences = new Float64Array(evidence.size);
  const values = new Float64Array(evidence.size).map((_, row) => {
    guess(row, scores);
    const value = read(scores);
    confidences[row] = outputs === 1 ? explained : Math.min(1, Math.max(0, scores[value] ?? 0));
    return value;
  });
  return { values, confidences };
}
