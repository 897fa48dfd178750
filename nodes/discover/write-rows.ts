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
  return tables.write(literalRows(columns, rows), { name });
}
