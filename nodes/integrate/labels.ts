import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { joined, type Sql, sql } from "@/engine/sql";

const YES = ["1", "true", "t", "yes", "y", "match"];
const NO = ["0", "false", "f", "no", "n", "no match"];

/** What a cell of the column `match` says of a labelled pair: true, false, or null if it is empty or unclear. */
export function labelOf(cell: Sql): Sql {
  const said = sql`regexp_replace(lower(trim(${cell}::varchar)), '\\.0+$', '')`;
  return sql`case when ${said} in (${joined(YES)}) then true when ${said} in (${joined(NO)}) then false end`;
}

export async function refuseUnclearLabels({ db, tables }: Pick<Session, "db" | "tables">, pairs: Table): Promise<void> {
  const [unclear] = await db.rows<{ said: string }>(sql`
    select pairs.match::varchar as said from ${tables.from(pairs)} as pairs
    where trim(pairs.match::varchar) <> '' and ${labelOf(sql`pairs.match`)} is null order by 1 limit 1`);
  if (unclear)
    throw new UserError(`"match" must be true or false, 1 or 0, or yes or no, but it holds "${unclear.said}".`);
}
