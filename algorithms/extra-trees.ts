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
    const splitter = new Splitter(training, randomBelow(seed));
    for (let tree = 0; tree < trees; tree++) this.plant(splitter);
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

  private plant(splitter: Splitter): void {
    this.roots.push(this.feature.length);
    const waiting = [{ from: 0, to: splitter.restart(), parent: -1 }];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const { from, to } = node;
      const parent = this.feature.length;
      if (node.parent >= 0) this.next[node.parent] = parent;
      const split = splitter.split(from, to);
      this.feature.push(split?.on ?? -1);
      this.cut.push(split?.cut ?? 0);
      this.next.push(this.means.length);
      if (split) waiting.push({ from: split.middle, to, parent }, { from, to: split.middle, parent: -1 });
      else for (const sum of splitter.total) this.means.push(sum / (to - from));
    }
  }
}

function goesLeft(value: number, cut: number, isCategory: boolean): boolean {
  return isCategory ? value === cut : value <= cut;
}

/** Holds the training rows in an order in which those of each node are one stretch. */
class Splitter {
  /** The target's sum over the last stretch, or its count of each class. */
  readonly total: Float64Array;
  private readonly left: Float64Array;
  private readonly rows: Int32Array;

  constructor(
    private readonly training: Training,
    private readonly below: (bound: number) => number,
  ) {
    this.total = new Float64Array(training.outputs);
    this.left = new Float64Array(training.outputs);
    this.rows = training.rows.slice();
  }

  /** Readies the rows for another tree, and counts them. */
  restart(): number {
    this.rows.set(this.training.rows);
    return this.rows.length;
  }

  /** The best of some random splits of a stretch, if any helps. Its left rows are put before `middle`. */
  split(from: number, to: number): { on: number; cut: number; middle: number } | undefined {
    const { training, rows, total, left, below } = this;
    const { features } = training;
    const size = to - from;
    this.sumLeft(from, to, { values: training.target, isCategory: false }, Number.POSITIVE_INFINITY, total);
    let best = { on: -1, cut: 0, merit: squares(total) / size + 1e-9 };
    const tries = size < 2 * LEAST_LEAF ? 0 : Math.min(MOST_TRIES, features.length);
    for (let turn = 0; turn < tries; turn++) {
      const on = below(features.length);
      const feature = features[on] as Feature;
      const cut = feature.values[rows[from + below(size)] ?? 0] ?? 0;
      const lefts = this.sumLeft(from, to, feature, cut, left);
      if (Math.min(lefts, size - lefts) < LEAST_LEAF) continue;
      const merit = squares(left) / lefts + squares(total, left) / (size - lefts);
      if (merit > best.merit) best = { on, cut, merit };
    }
    if (best.on < 0) return undefined;
    return { on: best.on, cut: best.cut, middle: this.partition(from, to, features[best.on] as Feature, best.cut) };
  }

  /** Sums the target over the rows that go left, and counts them. The side is a factor: a branch would often be mispredicted. */
  private sumLeft(from: number, to: number, { values, isCategory }: Feature, cut: number, into: Float64Array): number {
    const { rows } = this;
    const { target, outputs } = this.training;
    let size = 0;
    let sum = 0;
    if (outputs > 1) into.fill(0);
    for (let at = from; at < to; at++) {
      const row = rows[at] as number;
      const value = values[row] as number;
      const isLeft = isCategory ? +(value === cut) : +(value <= cut);
      size += isLeft;
      if (outputs === 1) sum += isLeft * (target[row] as number);
      else addTo(into, target[row] as number, isLeft);
    }
    if (outputs === 1) into[0] = sum;
    return size;
  }

  private partition(from: number, to: number, { values, isCategory }: Feature, cut: number): number {
    const { rows } = this;
    let middle = from;
    for (let at = from; at < to; at++) {
      const row = rows[at] ?? 0;
      if (!goesLeft(values[row] ?? 0, cut, isCategory)) continue;
      rows[at] = rows[middle] ?? 0;
      rows[middle++] = row;
    }
    return middle;
  }
}

function squares(sums: Float64Array, less?: Float64Array): number {
  let total = 0;
  for (let index = 0; index < sums.length; index++) {
    const sum = (sums[index] ?? 0) - (less?.[index] ?? 0);
    total += sum * sum;
  }
  return total;
}
