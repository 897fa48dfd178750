import { randomUUID } from "node:crypto";
import { columnNames, type Table } from "@/core/table";
import { outlineQuery } from "@/engine/query-outline";
import type { Session } from "@/engine/session";
import { ident, type Sql, sql } from "@/engine/sql";
import { checkQuery, runUserSql } from "@/engine/user-sql";

/** Which of a table's cells a query's answer can depend on. */
export interface Needs {
  /** The name by which `filter` knows the table. */
  readonly alias: Sql;
  /** A row for which it is false stays out, whatever its gaps are filled with. */
  readonly filter: Sql;
  readonly filtered: readonly string[];
  /** The columns that it reads of the rows that pass, which may be among `filtered`. */
  readonly read: readonly string[];
  readonly volatile: boolean;
}

export function everything(table: Table): Needs {
  return { alias: ident("t"), filter: sql`true`, filtered: [], read: columnNames(table), volatile: false };
}

/** The database is confined to the table afterwards. A query too intricate to follow needs every row of the columns that it names. */
export async function needsOf({ db, tables }: Session, table: Table, text: string): Promise<Needs> {
  const query = await checkQuery(db, text);
  const { columns, filter } = await outlineQuery(db, text, columnNames(table));
  await tables.confineTo([table]);
  await runUserSql(db, "The query", () =>
    db.run(sql`
      create view ${ident(table.name)} as from ${tables.from(table)};
      create view ${ident(randomUUID())} as ${query.sql}`),
  );
  await db.run(sql`drop view ${ident(table.name)}`);
  const among = (names: readonly string[] | "all"): string[] =>
    columnNames(table).filter((name) => names === "all" || names.includes(name.toLowerCase()));
  const whole = { ...everything(table), read: among(columns), volatile: query.volatile };
  // A name that is no column is an alias from the select list.
  if (!filter || query.volatile || among(filter.columns).length < filter.columns.length) return whole;
  const filtered = among(filter.columns);
  return {
    ...whole,
    alias: ident(filter.alias),
    filter: filter.condition,
    filtered,
    read: among(filter.others),
  };
}
