import type { RecordId, Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import type { CellProvenance, Offer } from "./report";

const MOST_OFFERS = 500;
const MOST_RECORDS = 50;

/** What was on offer for one golden cell. The table is stored by column and entity, so little of it is read. */
export async function cellProvenance(
  { db, tables }: Pick<Session, "db" | "tables">,
  provenance: Pick<Table, "digest">,
  { entity, column }: { readonly entity: string; readonly column: string },
): Promise<CellProvenance> {
  const rows = sql`from ${tables.from(provenance)} where entity = ${entity}`;
  const offers = await db.rows<Offer>(sql`
    select source, key, value, won, weight, reason ${rows} and "column" = ${column}
    order by won desc, weight desc, source nulls first, key limit ${MOST_OFFERS}`);
  const records = await db.rows<RecordId>(sql`
    select distinct source, key ${rows} and key is not null order by all limit ${MOST_RECORDS}`);
  return { offers, records };
}
