import { columnNames, type Table } from "@/core/table";
import type { Session } from "./session";
import { ident, joined, type Sql, sql } from "./sql";

const EXAMPLES_A_COLUMN = 3;
const COLUMNS_WITH_EXAMPLES = 8;
const LONGEST_EXAMPLE = 300;

export interface CellChange {
  readonly source: string;
  readonly key: string;
  readonly before: string | null;
  readonly after: string | null;
}

export interface TableDiff {
  readonly table: string;
  readonly added: number;
  readonly removed: number;
  /** Rows that differ in a column that both tables have. */
  readonly changed: number;
  readonly same: number;
  readonly addedColumns: string[];
  readonly removedColumns: string[];
  /** The most often changed first. */
  readonly changedColumns: { column: string; rows: number; examples: CellChange[] }[];
}

/** Compares what one port held in two results. Tables are paired by name, unless there is just one on each side. */
export async function diffPorts(
  session: Session,
  before: readonly Table[],
  after: readonly Table[],
): Promise<TableDiff[]> {
  if (before.length === 1 && after.length === 1) return [await diffTables(session, before[0], after[0])];
  const [was, is] = [before, after].map((tables) => new Map(tables.map((table) => [table.name, table])));
  const diffs: TableDiff[] = [];
  for (const name of new Set([...after, ...before].map((table) => table.name))) {
    diffs.push(await diffTables(session, was?.get(name), is?.get(name)));
  }
  return diffs;
}

/** Rows are paired by `_source` and `_key`. Cells are compared as text, so a change of type alone is no change. */
async function diffTables(session: Session, before: Table | undefined, after: Table | undefined): Promise<TableDiff> {
  const table = (after ?? before)?.name ?? "";
  const blank = {
    table,
    added: 0,
    removed: 0,
    changed: 0,
    same: 0,
    addedColumns: [],
    removedColumns: [],
    changedColumns: [],
  };
  if (!before || !after) return { ...blank, added: after?.rows ?? 0, removed: before?.rows ?? 0 };
  if (before.digest === after.digest) return { ...blank, same: after.rows };

  const [was, is] = [columnNames(before), columnNames(after)];
  const shared = is.filter((name) => was.includes(name));
  const { paired, changed, byColumn } = await countChanges(session, before, after, shared);
  const changedColumns = shared
    .map((column, index) => ({ column, rows: byColumn[index] ?? 0, examples: [] as CellChange[] }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => b.rows - a.rows);
  for (const change of changedColumns.slice(0, COLUMNS_WITH_EXAMPLES)) {
    change.examples = await examples(session, before, after, change.column);
  }
  return {
    table,
    added: after.rows - paired,
    removed: before.rows - paired,
    changed,
    same: paired - changed,
    addedColumns: is.filter((name) => !was.includes(name)),
    removedColumns: was.filter((name) => !is.includes(name)),
    changedColumns,
  };
}

async function countChanges(
  session: Session,
  before: Table,
  after: Table,
  columns: readonly string[],
): Promise<{ paired: number; changed: number; byColumn: number[] }> {
  const conditions = [sql`true`, joined([false, ...columns.map(differs)], " or "), ...columns.map(differs)];
  const counts = joined(conditions.map((condition) => sql`(count(*) filter (${condition}))::double`));
  const [row] = await session.db.rows<{ counts: number[] }>(
    sql`select [${counts}] as counts from ${pairs(session, before, after)}`,
  );
  const [paired = 0, changed = 0, ...byColumn] = row?.counts ?? [];
  return { paired, changed, byColumn };
}

function examples(session: Session, before: Table, after: Table, column: string): Promise<CellChange[]> {
  const cell = (side: string): Sql => sql`left(${ident(side, column)}::varchar, ${LONGEST_EXAMPLE})`;
  return session.db.rows(sql`
    select _source as source, _key as key, ${cell("earlier")} as before, ${cell("later")} as after
    from ${pairs(session, before, after)} where ${differs(column)}
    order by 1, 2 limit ${EXAMPLES_A_COLUMN}`);
}

function pairs({ tables }: Session, before: Table, after: Table): Sql {
  return sql`${tables.from(before)} as earlier join ${tables.from(after)} as later using (_source, _key)`;
}

function differs(column: string): Sql {
  return sql`${ident("earlier", column)}::varchar is distinct from ${ident("later", column)}::varchar`;
}
