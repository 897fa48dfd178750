import { columnNames, type Table } from "@/core/table";
import type { Session } from "./session";
import { ident, joined, type Sql, sql } from "./sql";

const LONGEST_CELL = 300;

export type RowChange = "changed" | "removed" | "added";

export interface RowDiff {
  readonly columns: readonly string[];
  readonly counts: Readonly<Record<RowChange | "same", number>>;
  /** Each side's cells are in the order of `columns`, or null if it lacks the row. */
  readonly rows: readonly {
    readonly source: string;
    readonly key: string;
    readonly before: (string | null)[] | null;
    readonly after: (string | null)[] | null;
  }[];
}

/** The rows in which two lists of tables differ, paired by origin. A column that one side lacks is null there. */
export async function differingRows(
  { db, tables }: Session,
  sides: { before: readonly Table[]; after: readonly Table[] },
  { only, limit }: { only?: RowChange; limit: number },
): Promise<RowDiff> {
  const columns = [...new Set([...sides.before, ...sides.after].flatMap(columnNames))];
  const cellsOf = (table: Table): Sql =>
    joined(columns.map((name) => (columnNames(table).includes(name) ? sql`${ident(name)}::varchar` : null)));
  const side = (list: readonly Table[]): Sql =>
    joined(
      [
        sql`select '' as _source, '' as _key, []::varchar[] as cells where false`,
        ...list.map((table) => sql`select _source, _key, [${cellsOf(table)}] from ${tables.from(table)}`),
      ],
      " union all ",
    );
  const paired = sql`(
    select _source as source, _key as key, a.cells as before, b.cells as after, case
      when a.cells is null then 'added' when b.cells is null then 'removed'
      when a.cells is distinct from b.cells then 'changed' else 'same' end as change
    from (${side(sides.before)}) as a full join (${side(sides.after)}) as b using (_source, _key))`;
  const counted = await db.rows<{ change: string; rows: number }>(
    sql`select change, count(*)::double as rows from ${paired} group by change`,
  );
  const cut = (cells: string): Sql =>
    sql`list_transform(${ident(cells)}, lambda cell: left(cell, ${LONGEST_CELL})) as ${ident(cells)}`;
  const rows = await db.rows<RowDiff["rows"][number]>(sql`
    select source, key, ${cut("before")}, ${cut("after")} from ${paired}
    where change <> 'same' and change = coalesce(${only ?? null}, change)
    order by change <> 'changed', change desc, source, key limit ${limit}`);
  const none = { changed: 0, removed: 0, added: 0, same: 0 };
  return { columns, counts: { ...none, ...Object.fromEntries(counted.map((each) => [each.change, each.rows])) }, rows };
}
