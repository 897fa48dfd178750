import type { Digest } from "./json";

/** The two hidden text columns that identify every row. */
export const SOURCE = "_source";
export const KEY = "_key";

export function isOrigin(column: string): boolean {
  return column === SOURCE || column === KEY;
}

export type RecordId = { readonly source: string; readonly key: string };

export type Column = {
  readonly name: string;
  /** A DuckDB type name, such as `VARCHAR` or `DECIMAL(9,2)`. */
  readonly type: string;
};

/** A column as known before a run, when its type may still depend on the data. */
export type ColumnShape = { readonly name: string; readonly type?: string };

export type TableShape = {
  readonly name: string;
  /** The visible columns: `_source` and `_key` are always stored, and never listed. */
  readonly columns: readonly ColumnShape[];
  /** The column that names a record within its source, if one was declared. */
  readonly key?: string;
};

/** A stored table: one immutable Parquet artifact. */
export type Table = Omit<TableShape, "columns"> & {
  readonly columns: readonly Column[];
  readonly digest: Digest;
  readonly rows: number;
  /** The source node that gave the table its name. It tells two sources of one name from two branches of one source. */
  readonly readBy?: string;
};

export function columnNames(table: TableShape): string[] {
  return table.columns.map((column) => column.name);
}

/** `wanted`, or else `wanted_2` and so on. Names are compared as SQL compares them, without regard to case. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const used = new Set([...taken, SOURCE, KEY].map((name) => name.toLowerCase()));
  let name = wanted;
  for (let turn = 2; used.has(name.toLowerCase()); turn++) name = `${wanted}_${turn}`;
  return name;
}
