import { ExtraTrees, type Feature } from "@/algorithms/extra-trees";
import { addTo } from "@/algorithms/lists";
import type { Evidence } from "./regression";
import type { MethodName } from "./report";

const TREES = 60;
/** The regression's share in the trees' vote on a category. */
const LINEAR_SAY = 0.4;
const NEIGHBOURS = 10;
export const MOST_DONORS = 3000;

/** What a method learns from. */
export interface Lesson {
  readonly evidence: Evidence;
  readonly target: Float64Array;
  /** 1 for a number; for a category, how many levels it has. */
  readonly outputs: number;
  readonly rows: Int32Array;
  readonly seed: number;
  /** Up to 1: the share of a whole forest that is worth growing. */
  readonly effort: number;
}

/** Given the evidence of some rows, a function that writes one row's number, or its score for each level, to `into`. */
export type Guesser = (evidence: Evidence) => (row: number, into: Float64Array) => void;

export const LEARNERS: Readonly<Record<MethodName, (lesson: Lesson) => Guesser>> = {
  typical,
  linear,
  neighbours,
  trees,
};

function addMean({ target, outputs }: Lesson, rows: Iterable<number> & { length: number }, into: Float64Array): void {
  for (const row of rows) {
    if (outputs === 1) addTo(into, 0, (target[row] ?? 0) / rows.length);
    else addTo(into, target[row] ?? 0, 1 / rows.length);
  }
}

function typical(lesson: Lesson): Guesser {
  const mean = new Float64Array(lesson.outputs);
  addMean(lesson, lesson.rows, mean);
  return () => (_, into) => into.set(mean);
}

function linear({ outputs }: Lesson): Guesser {
  return (evidence) => (row, into) => into.set(evidence.linear.subarray(row * outputs, (row + 1) * outputs));
}

function neighbours(lesson: Lesson): Guesser {
  const donors = lesson.rows.subarray(0, MOST_DONORS);
  const theirs = lesson.evidence.features.map(({ values }) => Float64Array.from(donors, (row) => values[row] ?? 0));
  const distances = new Float64Array(donors.length);
  const most = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(donors.length) / 2));
  return ({ features }) =>
    (row, into) => {
      distances.fill(0);
      for (const [index, { values, isCategory }] of features.entries()) {
        const [own, others] = [values[row] ?? 0, theirs[index] as Float64Array];
        for (let at = 0; at < others.length; at++) {
          const apart = (others[at] ?? 0) - own;
          addTo(distances, at, isCategory ? Number(apart !== 0) : apart * apart);
        }
      }
      into.fill(0);
      addMean(
        lesson,
        smallest(distances, most).map((at) => donors[at] ?? 0),
        into,
      );
    };
}

/** The places of the smallest values. */
function smallest(values: Float64Array, most: number): number[] {
  const places: number[] = [];
  let bar = Number.POSITIVE_INFINITY;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] ?? 0;
    if (value >= bar) continue;
    places.splice(places.findLastIndex((place) => (values[place] ?? 0) <= value) + 1, 0, at);
    if (places.length > most) places.pop();
    if (places.length === most) bar = values[places.at(-1) ?? 0] ?? 0;
  }
  return places;
}

/** Trees that see the regression's guess beside the other columns. For a number, they learn what it gets wrong. */
function trees({ evidence, target, outputs, rows, seed, effort }: Lesson): Guesser {
  const isNumber = outputs === 1;
  const withGuess = ({ features, linear: guesses, size }: Evidence): Feature[] => [
    ...features,
    ...Array.from({ length: Math.min(outputs, 4) }, (_, output) => ({
      values: new Float64Array(size).map((_, row) => guesses[row * outputs + output] ?? 0),
      isCategory: false,
    })),
  ];
  const wanted = isNumber ? target.map((value, row) => value - (evidence.linear[row] ?? 0)) : target;
  const forest = new ExtraTrees(
    { features: withGuess(evidence), target: wanted, outputs, rows },
    Math.ceil(effort * TREES),
    seed,
  );
  return (seen) => {
    const features = withGuess(seen);
    return (row, into) => {
      forest.predict(features, row, into);
      for (let output = 0; output < outputs; output++) {
        const guess = seen.linear[row * outputs + output] ?? 0;
        addTo(into, output, isNumber ? guess : LINEAR_SAY * (guess - (into[output] ?? 0)));
      }
    };
  };
}
