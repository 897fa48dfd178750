/** One join of a path, with what it does to the rows. */
export type HopReport = {
  readonly table: string;
  /** The columns that are compared: those of the table before, and this table's. */
  readonly on: readonly [string, string];
  /** Whether the table before refers to this one. */
  readonly forward: boolean;
  readonly kind: "foreign-key" | "overlap";
  readonly reason: string;
  readonly tableRows: number;
  /** How many of the table's rows the path reaches. */
  readonly reached: number;
  /** How many rows the joins so far give. */
  readonly rows: number;
};

export type PathReport = {
  /** Its joins in words. It names the path from run to run. */
  readonly route: string;
  readonly from: string;
  readonly to: string;
  readonly score: number;
  /** Whether it is chosen when the settings choose none. */
  readonly suggested: boolean;
  readonly startRows: number;
  /** How many of the first table's rows get to the end. */
  readonly kept: number;
  readonly rows: number;
  /** The most rows that one row of the first table becomes. */
  readonly fanOut: number;
  readonly hops: readonly HopReport[];
};

export type MeasuredPath = Omit<PathReport, "suggested">;

export type PathsReport = {
  /** The best first. */
  readonly paths: readonly PathReport[];
  /** Whether the limits left some out. */
  readonly more: boolean;
};
