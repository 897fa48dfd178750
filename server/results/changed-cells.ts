import { CHANGES_COLUMNS } from "@/core/changes";
import { columnNames, type Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { joined, sql } from "@/engine/sql";
import type { Store } from "@/engine/store";
import { findResult, findTables, type TableAddress } from "./find";

/** The list of the cells that a node changed in its first output, if it keeps one. */
export async function changesTo(
  store: Store,
  { result, port }: TableAddress,
  table: Table,
): Promise<Table | undefined> {
  const ports = Object.keys((await findResult(store, result)).outputs);
  if (!ports.includes("changes") || (port ?? ports[0]) !== ports[0] || ports[0] === "changes") return undefined;
  const lists = await findTables(store, { result, port: "changes" });
  const changes = lists.length === 1 ? lists[0] : lists.find(({ name }) => name === table.name);
  const isOfCells = changes && CHANGES_COLUMNS.every(({ name }) => columnNames(changes).includes(name));
  return isOfCells && changes.rows > 0 ? changes : undefined;
}

/** For each of these origins: by column's place, what its changed cells held before, and why they changed. */
export async function changedCells(
  { db, tables }: Session,
  table: Table,
  changes: Table,
  origins: readonly (readonly [source: string, key: string])[],
): Promise<Record<number, string>[]> {
  const listed = await db.rows<{ source: string; key: string; column: string; note: string }>(sql`
    select source, key, "column", concat('Was ', coalesce('"' || left(before, 200) || '"', 'null'), '. ', reason) as note
    from ${tables.from(changes)} where key in (${joined([null, ...origins.map(([, key]) => key)])})`);
  const notes = new Map(origins.map((origin) => [JSON.stringify(origin), {} as Record<number, string>]));
  const names = columnNames(table);
  for (const { source, key, column, note } of listed) {
    const row = notes.get(JSON.stringify([source, key]));
    if (row) row[names.indexOf(column)] = note;
  }
  return origins.map((origin) => notes.get(JSON.stringify(origin)) ?? {});
}
