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

/** What the database that a table was read from says of it. */
export type Declarations = {
  readonly comment: string | null;
  readonly columnComments: readonly { readonly column: string; readonly comment: string }[];
  /** The primary key first, then the unique constraints. */
  readonly keys: readonly (readonly string[])[];
  readonly foreignKeys: readonly {
    readonly columns: readonly string[];
    readonly table: string;
    readonly referenced: readonly string[];
  }[];
};

/** A stored table: one immutable Parquet artifact. */
export type Table = Omit<TableShape, "columns"> & {
  readonly columns: readonly Column[];
  readonly digest: Digest;
  readonly rows: number;
  /** The source node that gave the table its name. It tells two sources of one name from two branches of one source. */
  readonly readBy?: string;
  readonly declared?: Declarations;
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

/** Columns from their names and types. */
export function columnsOf(types: Readonly<Record<string, string>>): Column[] {
  return Object.entries(types).map(([name, type]) => ({ name, type }));
}
