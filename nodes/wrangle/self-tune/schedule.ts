import { randomBelow } from "@/algorithms/hashing";
import type { Json } from "@/core/json";
import { gridSize, MOST_CANDIDATES, type Varied, valuesOf } from "./settings";

/** Each rung of successive halving keeps one candidate in this many, and gives them this many times the rows. */
const THINNING = 3;
/** A score on fewer rows would be mostly chance. */
const LEAST_ROWS = 500;

export interface Rung {
  readonly candidates: number;
  /** Of the rows. */
  readonly share: number;
}

/**
 * Successive halving (Jamieson and Talwalkar): the rungs that let the most candidates start, for a cost of at most
 * `budget` whole runs. A budget that covers every combination gives one rung, which is a grid search.
 */
export function rungsFor(combinations: number, budget: number | undefined, rows: number): Rung[] {
  const deepest = Math.max(0, Math.floor(Math.log(Math.max(rows, 1) / LEAST_ROWS) / Math.log(THINNING)));
  for (let starters = Math.min(combinations, MOST_CANDIDATES); starters > 1; starters--) {
    for (let depth = 0; depth <= deepest && (depth === 0 || starters > THINNING ** depth); depth++) {
      const rungs = Array.from({ length: depth + 1 }, (_, rung) => ({
        candidates: Math.ceil(starters / THINNING ** rung),
        share: 1 / THINNING ** (depth - rung),
      }));
      const cost = rungs.reduce((sum, { candidates, share }) => sum + candidates * share, 0);
      if (budget === undefined || cost <= budget + 1e-9) return rungs;
    }
  }
  return [{ candidates: 1, share: 1 }];
}

/** Every combination of the varied values, in order, or `most` of them drawn at random. */
export function combinationsOf(vary: readonly Varied[], most: number, seed: number): Json[][] {
  const axes = vary.map(valuesOf);
  if (gridSize(vary) <= most) {
    return axes.reduce<Json[][]>((heads, axis) => heads.flatMap((head) => axis.map((each) => [...head, each])), [[]]);
  }
  const below = randomBelow(seed);
  const drawn = new Map<string, Json[]>();
  while (drawn.size < most) {
    const values = axes.map((axis) => axis[below(axis.length)] ?? null);
    drawn.set(JSON.stringify(values), values);
  }
  return [...drawn.values()];
}
