import type { CriterionScore } from "../quality/report";

export type StepAccount = {
  readonly step: string;
  readonly ran: boolean;
  /** What it had to go on, or what it lacked. */
  readonly why: string;
  readonly outcome: string | null;
};

export type WrangleReport = {
  readonly steps: readonly StepAccount[];
  /** The last is all of them together. */
  readonly scores: readonly CriterionScore[];
  /** The id of the node, beside this one, under which marks are filed. */
  readonly selection: string;
};

/** One row of the provenance. */
export type CellOrigin = {
  readonly mapping: string;
  readonly from_source: string | null;
  readonly from_key: string | null;
  readonly from_column: string | null;
  readonly original: string | null;
  readonly transformation: string | null;
  readonly repair: string | null;
};
