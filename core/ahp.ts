// Weights from pairwise comparisons: Saaty's analytic hierarchy process.

/** Item `more` matters `times` as much as item `less`. */
export type Judgement = { readonly more: number; readonly less: number; readonly times: number };

export interface Weighing {
  /** They add up to 1. */
  readonly weights: readonly number[];
  /** 0 when the judgements agree perfectly. */
  readonly consistencyRatio: number;
  /** Past the tolerated ratio: the judgement that conflicts most, and the `times` that the others imply for it. */
  readonly conflict: { readonly judgement: number; readonly implied: number } | null;
}

export const TOLERATED_RATIO = 0.1;

/** The mean consistency index of random matrices, by their size. */
const RANDOM_INDEX = [0, 0, 0, 0.58, 0.9, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.54, 1.56, 1.57, 1.59];
const ROUNDS = 500;

/** Pairs may be left unjudged: they take the ratio that the others imply. An item in no judgement is of middling weight. */
export function weigh(size: number, judgements: readonly Judgement[]): Weighing {
  const weights = new Array<number>(size).fill(1);
  let worst = { ratio: 0, group: [] as readonly number[] };
  for (const group of connectedGroups(size, judgements)) {
    const { vector, value } = principalEigenvector(completedMatrix(group, size, judgements));
    const mean = Math.exp(sum(vector.map(Math.log)) / group.length);
    for (const [place, item] of group.entries()) weights[item] = (vector[place] ?? mean) / mean;
    const randomIndex = RANDOM_INDEX[group.length] ?? 1.6;
    const ratio = randomIndex === 0 ? 0 : (value - group.length) / ((group.length - 1) * randomIndex);
    if (ratio > worst.ratio + 1e-9) worst = { ratio, group };
  }
  const total = sum(weights);
  return {
    weights: weights.map((weight) => weight / total),
    consistencyRatio: worst.ratio,
    conflict: worst.ratio > TOLERATED_RATIO ? mostConflicting(worst.group, size, judgements) : null,
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function connectedGroups(size: number, judgements: readonly Judgement[]): number[][] {
  let groups = Array.from({ length: size }, (_, item) => [item]);
  for (const { more, less } of judgements) {
    const linked = groups.filter((group) => group.includes(more) || group.includes(less));
    groups = [...groups.filter((group) => !linked.includes(group)), linked.flat()];
  }
  return groups;
}

/** Logarithmic least squares, by Gauss-Seidel. It gives the ratio that the judgements imply for any connected pair. */
function impliedRatios(size: number, judgements: readonly Judgement[]): (more: number, less: number) => number {
  const logs = new Array<number>(size).fill(0);
  const pulls = logs.map((_, item) =>
    judgements.flatMap(({ more, less, times }) => {
      if (more === item) return { other: less, gap: Math.log(times) };
      return less === item ? { other: more, gap: -Math.log(times) } : [];
    }),
  );
  for (let round = 0; round < ROUNDS; round++) {
    for (const [item, own] of pulls.entries()) {
      if (own.length > 0) logs[item] = sum(own.map(({ other, gap }) => (logs[other] ?? 0) + gap)) / own.length;
    }
  }
  return (more, less) => Math.exp((logs[more] ?? 0) - (logs[less] ?? 0));
}

function completedMatrix(group: readonly number[], size: number, judgements: readonly Judgement[]): number[][] {
  const implied = impliedRatios(size, judgements);
  const stated = (a: number, b: number): number | undefined =>
    judgements.find(({ more, less }) => more === a && less === b)?.times;
  return group.map((a) => group.map((b) => stated(a, b) ?? 1 / (stated(b, a) ?? implied(b, a))));
}

/** By power iteration, which converges for any positive matrix. */
function principalEigenvector(matrix: readonly (readonly number[])[]): { vector: number[]; value: number } {
  let vector = matrix.map(() => 1 / matrix.length);
  let value = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const product = matrix.map((row) => sum(row.map((entry, column) => entry * (vector[column] ?? 0))));
    value = sum(product);
    vector = product.map((entry) => entry / value);
  }
  return { vector, value };
}

/** The judgement without which the others agree best. Of equals, as in any triangle, it is the latest. */
function mostConflicting(
  group: readonly number[],
  size: number,
  judgements: readonly Judgement[],
): Weighing["conflict"] {
  let best: (Weighing["conflict"] & { strain: number }) | undefined;
  for (const [index, { more, less }] of judgements.entries()) {
    if (!group.includes(more)) continue;
    const others = judgements.toSpliced(index, 1);
    const implied = impliedRatios(size, others);
    const strain = sum(others.map((other) => Math.log(other.times / implied(other.more, other.less)) ** 2));
    if (!best || strain <= best.strain + 1e-6) best = { judgement: index, implied: implied(more, less), strain };
  }
  return best ? { judgement: best.judgement, implied: best.implied } : null;
}
