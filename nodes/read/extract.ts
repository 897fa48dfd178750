import type { Declarations } from "@/core/table";
import type { Sql } from "@/engine/sql";
import { ident } from "@/engine/sql";
import type { Detected, RawLine } from "./report";
import type { ReadOptions } from "./settings";

export interface ExtractedColumn {
  /** As in the file, where it may be blank or repeated. */
  readonly name: string;
  /**
   * What the file itself says of the values: nothing (`text`), that some are numbers, which are then spelled with a
   * point, or that some are strings, which are then never numbers. A `typed` column is not text, and is left as it is.
   */
  readonly holds: "text" | "numbers" | "strings" | "typed";
  /** Left out if it has no values. */
  readonly optional?: boolean;
}

export interface Rejects {
  readonly count: number;
  /** A relation of `line`, `reason` and `text`. */
  readonly rows: Sql;
  readonly first: { readonly line: number; readonly reason: string };
}

/** A table as it comes out of a file, before it has types, proper names and keys. */
export interface Extract {
  /** A relation whose columns are `cell(0)`, `cell(1)` and so on. An empty cell is null. */
  readonly rows: Sql;
  readonly rowCount: number;
  /** For a small table: the same cells, by column. They answer most questions for less than a query costs. */
  readonly values?: readonly (readonly (string | null)[])[];
  readonly columns: readonly ExtractedColumn[];
  readonly rejects?: Rejects;
  /** What a database file says of the table. Its foreign keys name sheets. */
  readonly declared?: Declarations;
  readonly detected: Detected;
  readonly rawLines: readonly RawLine[];
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

/** One of the tables in a file. Only workbooks and SQLite files have several, and name them. */
export interface Sheet {
  readonly name?: string;
  readonly hidden?: boolean;
  /** Gives nothing if the sheet is empty. */
  extract(options: ReadOptions): Promise<Extract | undefined>;
  /** The column names as they are written, for a format that can give them without reading every row. */
  header?(): Promise<readonly string[]>;
}

export function cell(index: number): Sql {
  return ident(`c${index}`);
}

export const RAW_LINES = 20;

export function rawLine(line: number, text: string): RawLine {
  return { line, text: text.slice(0, 500) };
}
