import type { RecordId, Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import type { CellOrigin } from "./report";

export async function traceCell(
  { db, tables }: Pick<Session, "db" | "tables">,
  provenance: Pick<Table, "digest">,
  { source, key, column }: RecordId & { readonly column: string },
): Promise<CellOrigin | null> {
  const [origin] = await db.rows<CellOrigin>(sql`
    select mapping, from_source, from_key, from_column, original, transformation, repair from ${tables.from(provenance)}
    where source = ${source} and key = ${key} and "column" = ${column} limit 1`);
  return origin ?? null;
}
