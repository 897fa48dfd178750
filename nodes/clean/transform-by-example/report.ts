import type { CleaningReport } from "../review/report";

export type TransformReport = CleaningReport & {
  /** The program, a sentence for each branch. */
  readonly words: readonly string[];
  /** How many rows have a value to which it does not apply. */
  readonly missed: number;
};
