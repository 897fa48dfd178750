import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import type { CellOrigin } from "./report";

/** Where an enriched cell came from; null for an empty one. The table is stored by row, so little of it is read. */
export async function cellOrigin(
  { db, tables }: Pick<Session, "db" | "tables">,
  provenance: Pick<Table, "digest">,
  { row, column }: { readonly row: string; readonly column: string },
): Promise<CellOrigin | null> {
  const [origin] = await db.rows<CellOrigin>(sql`
    select "table", table_column, source, key, how, route from ${tables.from(provenance)}
    where "row" = ${row} and "column" = ${column}`);
  return origin ?? null;
}
