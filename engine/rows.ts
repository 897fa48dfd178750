import { columnNames, freeName, type Table } from "@/core/table";
import type { Session } from "./session";
import { ident, idents, type Sql, sql } from "./sql";
import { like } from "./tables";

/** A table's rows with one more column, their position, by which their order survives a join or a window. */
export function numbered(
  { tables }: Pick<Session, "tables">,
  table: Table,
  alsoTaken: readonly string[] = [],
): { rows: Sql; position: Sql } {
  const position = ident(freeName("_position", [...columnNames(table), ...alsoTaken]));
  return { rows: sql`(select *, row_number() over () as ${position} from ${tables.from(table)})`, position };
}

/** The visible columns and the origin, for a select list. */
export function storedColumns(table: Table): Sql {
  return idents([...columnNames(table), "_source", "_key"]);
}

/**
 * Parts a table's rows into those for which a test is true and the others, both in their order. The test is worked
 * out once, so every row lands on exactly one side even if it uses chance. It may hold window functions.
 */
export async function partRows(
  session: Session,
  table: Table,
  test: (position: Sql) => Sql,
): Promise<[passing: Table, others: Table]> {
  const { db, tables } = session;
  const { rows, position } = numbered(session, table);
  const verdict = ident(freeName("_verdict", columnNames(table)));
  await db.run(sql`
    create temporary table verdicts as
    select coalesce(${test(position)}, false) as ${verdict} from ${rows} order by ${position}`);
  const side = (wanted: boolean): Promise<Table> =>
    tables.write(
      sql`select ${storedColumns(table)} from ${tables.from(table)} positional join verdicts where ${verdict} = ${wanted}`,
      like(table),
    );
  return [await side(true), await side(false)];
}

/** A value as text, without regard to letter case or to spaces around it. */
export function loosely(value: Sql): Sql {
  return sql`lower(trim(nfc_normalize((${value})::varchar)))`;
}

/** Whether a cell is null, or text that is only spaces. */
export function isEmpty(value: Sql): Sql {
  return sql`coalesce(trim((${value})::varchar) = '', true)`;
}
