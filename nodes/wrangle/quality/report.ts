import type { Weights } from "./settings";

export type CriterionScore = {
  readonly name: string;
  readonly weight: number;
  /** From 0 to 1. */
  readonly score: number;
};

/** How good a table is by someone's priorities. */
export type Quality = Omit<Weights, "weights"> & {
  /** The weighted sum of the criteria, from 0 to 1. */
  readonly score: number;
  readonly rows: number;
  readonly criteria: readonly CriterionScore[];
};
