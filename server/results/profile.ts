import { type ColumnFigures, columnFigures } from "@/core/column-figures";
import type { Table } from "@/core/table";
import { countColumn } from "@/engine/column-figures";
import type { Session } from "@/engine/session";
import { placedColumn, placedColumns, placedRows } from "./selection";

export const columnProfile = columnFigures;
export type ColumnProfile = ColumnFigures;

export async function profileColumn(session: Session, table: Table, name: string): Promise<ColumnProfile> {
  const column = placedColumn(placedColumns(table), name);
  return { ...(await countColumn(session.db, placedRows(session, table), table.rows, column)), column: name };
}
