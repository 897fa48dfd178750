import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, raw, sql } from "@/engine/sql";
import type { Read } from "./make-table";
import { REJECT_COLUMNS } from "./settings";

/** The rejects of several readings as one table. `labels` are the columns that say whose each row is. */
export async function gatherRejects(
  reads: readonly Read[],
  labels: readonly ("table" | "file")[],
  name: string,
  { db, tables }: Session,
): Promise<Table> {
  const columns = [...labels.map((label) => ({ name: label, type: "VARCHAR" })), ...REJECT_COLUMNS];
  await db.run(
    sql`create temporary table rejects (${joined(columns.map(({ name, type }) => sql`${ident(name)} ${raw(type)}`))})`,
  );
  for (const { rejects, reading } of reads) {
    if (!rejects) continue;
    const cells = [...labels.map((label) => reading[label]), ...REJECT_COLUMNS.map(({ name }) => ident(name))];
    await db.run(sql`insert into rejects select ${joined(cells)} from ${tables.from(rejects)}`);
  }
  return tables.write(sql`from rejects`, { name: `${name} rejects` });
}
