import { addTo } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { strongestFirst } from "@/algorithms/strongest-first";
import { Partition } from "../clusters/partition";
import { concatenated } from "../pairs/list";
import type { Pairs } from "../records/records";

export interface Alike extends Pairs {
  readonly likeness: Float32Array;
}

const BINS = 20;
/** Where the line between matches and the rest usually lies. With no valley, it is the lowest point from there to `STRICT`. */
const USUAL = 0.6;
const STRICT = 0.9;
/** A valley counts if the hills on both sides are this many times as high. */
const DEEP = 1.5;

/**
 * The likeness that parts duplicates from mere neighbours. The links of a maximum spanning forest fall in two hills: those
 * within an entity, and those from one entity to the next. An entity adds one link a record, however large it is.
 */
export function findValley(count: number, batches: Iterable<Alike>): number {
  const counts = forestHistogram(count, batches);
  const heights = counts.map((here, bin) => ((counts[bin - 1] ?? here) + 2 * here + (counts[bin + 1] ?? here)) / 4);
  const slope = heights.subarray(USUAL * BINS, STRICT * BINS);
  // In a large table the strangers can make two hills of their own, so a high valley comes before a deeper low one.
  const valley =
    deepestValley(heights, BINS / 2, BINS - 1) ??
    deepestValley(heights, BINS / 5, BINS / 2) ??
    USUAL * BINS + slope.lastIndexOf(Math.min(...slope));
  // Related things, such as a paper and its sequel, fill the near side of a wide valley without making a hill.
  const line = (valley + 0.5) / BINS;
  return Math.max(line, (line + USUAL) / 2);
}

function deepestValley(heights: Float64Array, from: number, to: number): number | undefined {
  let valley: number | undefined;
  let deepest = DEEP;
  for (let bin = from; bin < to; bin++) {
    const height = heights[bin] ?? 0;
    if (height > Math.min(heights[bin - 1] ?? 0, heights[bin + 1] ?? 0)) continue;
    const hills = Math.min(Math.max(...heights.subarray(0, bin)), Math.max(...heights.subarray(bin + 1)));
    const depth = hills / (height + Math.sqrt(height) + 1);
    if (depth > deepest) [valley, deepest] = [bin, depth];
  }
  return valley;
}

/** The forest of all the pairs so far and the next ones is that of its own links and the next ones. */
function forestHistogram(count: number, batches: Iterable<Alike>): Float64Array {
  let forest: Alike = { left: new Int32Array(0), right: new Int32Array(0), likeness: new Float32Array(0) };
  let waiting: Alike[] = [];
  for (const batch of batches) {
    waiting.push(batch);
    if (waiting.reduce((sum, { left }) => sum + left.length, 0) < count) continue;
    forest = spanningForest(count, [forest, ...waiting]);
    waiting = [];
  }
  const counts = new Float64Array(BINS);
  for (const likeness of spanningForest(count, [forest, ...waiting]).likeness)
    addTo(counts, clamp(Math.floor(likeness * BINS), 0, BINS - 1), 1);
  return counts;
}

/** Kruskal's method. */
function spanningForest(count: number, parts: readonly Alike[]): Alike {
  const left = concatenated(Int32Array, parts, (part) => part.left);
  const right = concatenated(Int32Array, parts, (part) => part.right);
  const likeness = concatenated(Float32Array, parts, (part) => part.likeness);
  const trees = new Partition({ count, sources: [], sourceOf: new Int32Array(0) });
  const links = strongestFirst(likeness, 0, 1).filter((pair) => {
    const [a = 0, b = 0] = [left[pair], right[pair]];
    const isNew = trees.find(a) !== trees.find(b);
    trees.join(a, b);
    return isNew;
  });
  return {
    left: links.map((pair) => left[pair] ?? 0),
    right: links.map((pair) => right[pair] ?? 0),
    likeness: Float32Array.from(links, (pair) => likeness[pair] ?? 0),
  };
}
