import type { Column, Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";

/** Stores a summary that was worked out in JavaScript, in its order. */
export function writeRows(
  { tables }: Pick<Session, "tables">,
  name: string,
  columns: readonly Column[],
  rows: readonly object[],
): Promise<Table> {
  const shape = JSON.stringify([Object.fromEntries(columns.map((column) => [column.name, column.type]))]);
  const json = JSON.stringify(rows, (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value));
  return tables.write(sql`select unnest(from_json(${json}, ${shape}), max_depth := 2)`, { name });
}
