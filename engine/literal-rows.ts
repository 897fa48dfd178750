import { randomUUID } from "node:crypto";
import type { Column } from "@/core/table";
import type { Database } from "./database";
import { ident, type Sql, sql } from "./sql";

/** A query that gives these objects as rows, in order. It is for small results: bulk work stays in SQL. */
export function literalRows(columns: readonly Column[], rows: readonly object[]): Sql {
  const structure = JSON.stringify([Object.fromEntries(columns.map(({ name, type }) => [name, type]))]);
  const json = JSON.stringify(rows);
  return sql`select unnest(from_json(${json.includes("\\ud") ? JSON.stringify(rows, wellFormed) : json}, ${structure}), max_depth := 2)`;
}

/** A text that was cut short can end in half a character, which DuckDB refuses. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? Buffer.from(value).toString() : value;
}

const BATCH_ROWS = 20_000;

/** Makes a table of what JavaScript worked out for each of many distinct values, and gives its name. */
export async function loadRows(db: Database, columns: readonly Column[], rows: readonly object[]): Promise<Sql> {
  const table = ident(randomUUID());
  await db.run(sql`create table ${table} as ${literalRows(columns, [])}`);
  for (let from = 0; from < rows.length; from += BATCH_ROWS)
    await db.run(sql`insert into ${table} ${literalRows(columns, rows.slice(from, from + BATCH_ROWS))}`);
  return table;
}
