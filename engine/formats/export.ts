import { type Column, KEY, SOURCE, type Table } from "@/core/table";
import { ident, type Sql, sql } from "../sql";

export interface ExportOptions {
  /** Also writes `_source` and `_key`. */
  readonly withOrigin?: boolean;
  /** Delimited text for a program: every cell as it is, and no byte order mark. By default it is safe for a spreadsheet. */
  readonly forMachines?: boolean;
  /** For `csv`. A comma by default. */
  readonly delimiter?: string;
}

export interface Exported {
  /** How many cells got an apostrophe, so that a spreadsheet will not run them. */
  readonly neutralised: number;
}

export function exportedColumns(table: Table, { withOrigin }: ExportOptions): Column[] {
  const origin = withOrigin ? [SOURCE, KEY].map((name) => ({ name, type: "VARCHAR" })) : [];
  return [...table.columns, ...origin];
}

export function isNested(type: string): boolean {
  return /^(STRUCT|MAP|UNION)\(|\]$/.test(type);
}

/** A column's values as text, with lists and records as JSON. */
export function cellText({ name, type }: Column): Sql {
  return isNested(type) ? sql`to_json(${ident(name)})::varchar` : sql`${ident(name)}::varchar`;
}
