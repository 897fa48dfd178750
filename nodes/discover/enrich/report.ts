/** Where one cell came from. */
export type CellOrigin = {
  readonly table: string;
  readonly table_column: string;
  readonly source: string;
  readonly key: string;
  /** `start` for the path's first table, `path` for a later one, and `gap` for a table beside the path. */
  readonly how: "start" | "path" | "gap";
  /** The joins that lead to the table. Empty for the first. */
  readonly route: string;
};

export type ColumnMakeUp = {
  readonly name: string;
  /** How many of the kept rows' cells each table gave. */
  readonly feeds: readonly { readonly table: string; readonly isGap: boolean; readonly cells: number }[];
};

export type EnrichReport = {
  readonly paths: readonly { readonly route: string; readonly rows: number }[];
  /** Rows that became one with a row of an earlier path. */
  readonly merged: number;
  /** Starting rows to which no path added anything. */
  readonly unmatched: number;
  readonly rows: number;
  readonly dropped: number;
  readonly columns: readonly ColumnMakeUp[];
};
