import { shared } from "@/algorithms/shared-arrays";
import type { Dictionary } from "../records/records";
import { GRAM_SLOTS, gramsOf, MOST_GRAMS } from "./grams";

// The cosine of two unchanged texts still moves when other records come and go, since these change how rare each gram
// is. So a cosine is kept as two bounds, which widen by the most that it can have moved. While both lie within one
// level, that is the level. The bounds take one pass over each text, however many pairs it is in.

/** For each value, from `4 * value`: its vector's length before and now, and the squared weight that its grams gained and lost. */
export type Drift = Float32Array;

/** The cosines that give one level. */
export type CosineRange = readonly [low: number, high: number];

/** Bounds are stored as bytes. */
const STEPS = 255;
/** More than rounding can amount to. */
const ROUNDING = 1e-5;

export function measureDrift({ field, before }: { field: Dictionary; before: Float32Array }): Drift {
  const { rarity, counts } = field;
  const drift = shared(Float32Array, 4 * counts.length);
  const grams = new Int32Array(MOST_GRAMS);
  const lastHolder = new Int32Array(GRAM_SLOTS);
  for (let value = 1; value < counts.length; value++) {
    let old = 0;
    let gained = 0;
    let lost = 0;
    for (let index = gramsOf(field, value, grams) - 1; index >= 0; index--) {
      const gram = grams[index] ?? 0;
      if (lastHolder[gram] === value) continue;
      lastHolder[gram] = value;
      const was = (before[gram] ?? 0) ** 2;
      const change = (rarity[gram] ?? 0) ** 2 - was;
      old += was;
      gained += Math.max(0, change);
      lost += Math.max(0, -change);
    }
    drift[4 * value] = Math.sqrt(old);
    drift[4 * value + 1] = Math.sqrt(old + gained - lost);
    drift[4 * value + 2] = gained;
    drift[4 * value + 3] = lost;
  }
  return drift;
}

export function noteCosine(bounds: Uint8Array, pair: number, low: number, high: number): void {
  bounds[2 * pair] = Math.max(0, Math.floor(low * STEPS));
  bounds[2 * pair + 1] = Math.min(STEPS, Math.ceil(high * STEPS));
}

/**
 * Brings a pair's bounds up to date, and says whether they lie within a range. The grams that two values share have
 * gained no more than those of either, and lost no more.
 */
export function carryCosine(
  drift: Drift,
  a: number,
  b: number,
  bounds: Uint8Array,
  pair: number,
  range: CosineRange,
): boolean {
  const before = (drift[4 * a] ?? 0) * (drift[4 * b] ?? 0);
  const now = (drift[4 * a + 1] ?? 0) * (drift[4 * b + 1] ?? 0);
  const gained = Math.min(drift[4 * a + 2] ?? 0, drift[4 * b + 2] ?? 0);
  const lost = Math.min(drift[4 * a + 3] ?? 0, drift[4 * b + 3] ?? 0);
  const low = (((bounds[2 * pair] ?? 0) / STEPS) * before - lost) / now - ROUNDING;
  const high = (((bounds[2 * pair + 1] ?? 0) / STEPS) * before + gained) / now + ROUNDING;
  noteCosine(bounds, pair, low, high);
  return low > range[0] && high < range[1];
}
