import type { Column, Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { Session } from "@/engine/session";

/** Stores a summary that was worked out in JavaScript, in its order. */
export function writeRows(
  { tables }: Pick<Session, "tables">,
  name: string,
  columns: readonly Column[],
  rows: readonly object[],
): Promise<Table> {
  return tables.write(literalRows(columns, rows, wellFormed), { name });
}

/** A text that was cut short can end in half a character, which DuckDB refuses. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? Buffer.from(value).toString() : value;
}
