import { CHANGES_COLUMNS } from "@/core/changes";
import type { Table } from "@/core/table";
import { ident, joined, type Sql, sql } from "./sql";
import { keyFrom, like, type Tables } from "./tables";

/** A column's new values, and the reason for each, as expressions over the row as it was. */
export interface CellEdit {
  readonly column: string;
  readonly after: Sql;
  readonly reason: Sql;
}

/** Stores a `changes` output: the cells of `rows` that read differently after the edits. */
export function writeChanges(tables: Tables, id: string, rows: Sql, edits: readonly CellEdit[]): Promise<Table> {
  const none = sql`select ${joined(CHANGES_COLUMNS.map(({ name }) => sql`'' as ${ident(name)}`))} where false`;
  const changed = edits.map(
    ({ column, after, reason }) => sql`
      select _source, _key, ${column}, ${ident(column)}::varchar, (${after})::varchar, ${reason}
      from ${rows} where ${ident(column)}::varchar is distinct from (${after})::varchar`,
  );
  const key = keyFrom(["source", "key", "column"].map((name) => ident(name)));
  const all = joined([none, ...changed], " union all ");
  return tables.write(sql`select *, ${id} as _source, ${key} as _key from (${all})`, { name: id, sort: true });
}

/** Edits columns in place. `rows` are the table's own, unless some were set aside. */
export async function editCells(
  tables: Tables,
  id: string,
  table: Table,
  edits: readonly CellEdit[],
  rows = tables.from(table),
): Promise<{ table: Table; changes: Table }> {
  const columns = table.columns.map(
    ({ name }) => sql`${edits.find(({ column }) => column === name)?.after ?? ident(name)} as ${ident(name)}`,
  );
  return {
    table: await tables.write(sql`select ${joined(columns)}, _source, _key from ${rows}`, like(table)),
    changes: await writeChanges(tables, id, rows, edits),
  };
}
