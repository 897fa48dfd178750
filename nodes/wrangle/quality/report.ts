import type { Weights } from "./settings";

export const SCORE_COLUMNS = [
  { name: "criterion", type: "VARCHAR" },
  { name: "weight", type: "DOUBLE" },
  { name: "score", type: "DOUBLE" },
] as const;

export const OVERALL = "overall";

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
