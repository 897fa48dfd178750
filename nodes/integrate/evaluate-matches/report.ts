/** Counts are of pairs of records. A figure is null where there is nothing to base it on. */
export type EvaluationReport = {
  /** What the entities were measured against. */
  readonly basis: "clusters" | "labelled pairs" | "complete pairs" | "audit";
  readonly precision: number | null;
  readonly recall: number | null;
  readonly f1: number | null;
  /** The 95% interval of the precision, in an audit. */
  readonly interval: readonly [number, number] | null;
  /** In an audit, the found pairs that were judged. */
  readonly found: number;
  readonly right: number;
  readonly true: number | null;
  /** Why the true pairs that were not found were missed. Null without the compared pairs. */
  readonly missed: { readonly lostInBlocking: number; readonly scoredLow: number } | null;
};
