import type { Quality } from "../quality/report";

export const REASONS = {
  wrong: "It was marked wrong.",
  record: "A better mapping gives the same record.",
  duplicate: "A row that is as good has the same values.",
  identity: "A better row describes the same thing.",
  subsumed: "A row that is as good has the same values, and more.",
  surplus: "Better rows fill the wanted size.",
} as const;

export type Reason = keyof typeof REASONS;

export type MappingChoice = {
  readonly name: string;
  readonly rows: number;
  readonly chosen: number;
  /** The mean of its rows' utilities, from 0 to 1. */
  readonly utility: number;
  /** In the order of the criteria. */
  readonly scores: readonly number[];
};

export type SelectionReport = {
  /** Of the chosen rows. */
  readonly quality: Quality;
  /** Of all the candidates. */
  readonly before: Quality;
  /** The best first. */
  readonly mappings: readonly MappingChoice[];
  readonly leftOut: Readonly<Partial<Record<Reason, number>>>;
  readonly marks: number;
  /** The candidates that the marks count against. */
  readonly condemned: number;
};
