import type { Column } from "@/core/table";
import { type Sql, sql } from "./sql";

/** A query that gives these objects as rows, in order. It is for small results: bulk work stays in SQL. */
export function literalRows(columns: readonly Column[], rows: readonly object[]): Sql {
  const structure = JSON.stringify([Object.fromEntries(columns.map(({ name, type }) => [name, type]))]);
  return sql`select unnest(from_json(${JSON.stringify(rows)}, ${structure}), max_depth := 2)`;
}
