import { randomBelow } from "./hashing";
import { addTo } from "./lists";

export interface Feature {
  readonly values: Float64Array;
  /** A category is split on equality, and a number on order. */
  readonly isCategory: boolean;
}

export interface Training {
  readonly features: readonly Feature[];
  readonly target: Float64Array;
  /** How many classes the target has; 1 if it is a number. */
  readonly outputs: number;
  /** The rows to learn from. */
  readonly rows: Int32Array;
}

const LEAST_LEAF = 4;
const MOST_TRIES = 16;

/**
 * Extremely randomised trees (Geurts, Ernst and Wehenkel): each node takes the best of a few splits drawn at random.
 * Nodes lie in flat arrays. A leaf has the feature -1, and its `next` leads into `means`.
 */
export class ExtraTrees {
  private readonly roots: number[] = [];
  private readonly feature: number[] = [];
  private readonly cut: number[] = [];
  /** The right child. The left one follows its parent. */
  private readonly next: number[] = [];
  private readonly means: number[] = [];
  private readonly isCategory: readonly boolean[];
  private readonly outputs: number;

  constructor(training: Training, trees: number, seed: number) {
    this.isCategory = training.features.map(({ isCategory }) => isCategory);
    this.outputs = training.outputs;
    const below = randomBelow(seed);
    for (let tree = 0; tree < trees; tree++) {
      this.roots.push(this.feature.length);
      const waiting = [{ rows: training.rows.slice(), parent: -1 }];
      for (let node = waiting.pop(); node; node = waiting.pop()) {
        if (node.parent >= 0) this.next[node.parent] = this.feature.length;
        const split = this.grow(training, node.rows, below);
        if (split === undefined) continue;
        const parent = this.feature.length - 1;
        waiting.push({ rows: node.rows.subarray(split), parent }, { rows: node.rows.subarray(0, split), parent: -1 });
      }
    }
  }

  /** Writes the row's expected value, or the chance of each class, to `into`. */
  predict(features: readonly Feature[], row: number, into: Float64Array): void {
    const { feature, cut, next, means, isCategory, outputs } = this;
    into.fill(0);
    for (let node of this.roots) {
      for (let on = feature[node] ?? -1; on >= 0; on = feature[node] ?? -1) {
        const value = features[on]?.values[row] ?? 0;
        node = goesLeft(value, cut[node] ?? 0, isCategory[on] ?? false) ? node + 1 : (next[node] ?? 0);
      }
      const leaf = next[node] ?? 0;
      for (let output = 0; output < outputs; output++)
        addTo(into, output, (means[leaf + output] ?? 0) / this.roots.length);
    }
  }

  /** Adds a node. If it splits, the rows are put left ones first, and their number is given. */
  private grow(training: Training, rows: Int32Array, below: (bound: number) => number): number | undefined {
    const { features, outputs } = training;
    const [total, left] = [new Float64Array(outputs), new Float64Array(outputs)];
    sumLeft(training, rows, undefined, 0, total);
    let best = { on: -1, cut: 0, merit: squares(total) / rows.length + 1e-9 };
    const tries = rows.length < 2 * LEAST_LEAF ? 0 : Math.min(MOST_TRIES, features.length);
    for (let turn = 0; turn < tries; turn++) {
      const on = below(features.length);
      const cut = features[on]?.values[rows[below(rows.length)] ?? 0] ?? 0;
      const size = sumLeft(training, rows, features[on], cut, left);
      if (Math.min(size, rows.length - size) < LEAST_LEAF) continue;
      const merit = squares(left) / size + squares(total, left) / (rows.length - size);
      if (merit > best.merit) best = { on, cut, merit };
    }
    this.feature.push(best.on);
    this.cut.push(best.cut);
    this.next.push(this.means.length);
    const chosen = features[best.on];
    if (chosen) return partition(rows, chosen, best.cut);
    for (const sum of total) this.means.push(sum / rows.length);
    return undefined;
  }
}

function goesLeft(value: number, cut: number, isCategory: boolean): boolean {
  return isCategory ? value === cut : value <= cut;
}

/** Sums the target over the rows that go left, or over all if there is no feature, and counts them. */
function sumLeft(
  { target, outputs }: Training,
  rows: Int32Array,
  feature: Feature | undefined,
  cut: number,
  into: Float64Array,
): number {
  let size = 0;
  into.fill(0);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    if (feature && !goesLeft(feature.values[row] ?? 0, cut, feature.isCategory)) continue;
    size++;
    if (outputs === 1) addTo(into, 0, target[row] ?? 0);
    else addTo(into, target[row] ?? 0, 1);
  }
  return size;
}

function squares(sums: Float64Array, less?: Float64Array): number {
  let total = 0;
  for (let index = 0; index < sums.length; index++) total += ((sums[index] ?? 0) - (less?.[index] ?? 0)) ** 2;
  return total;
}

function partition(rows: Int32Array, { values, isCategory }: Feature, cut: number): number {
  let size = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    if (!goesLeft(values[row] ?? 0, cut, isCategory)) continue;
    rows[at] = rows[size] ?? 0;
    rows[size++] = row;
  }
  return size;
}
