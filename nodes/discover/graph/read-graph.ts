import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import type { ColumnRef, Edge, KnowledgeGraph } from "./report";

type Row = Pick<Edge, "kind" | "score"> & ColumnRef & { readonly other_table: string; readonly other_column: string };

/** The graph in the `graph` output of `profile`, as far as it links columns by something other than their names. */
export async function readGraph({ db, tables }: Session, graph: Table): Promise<KnowledgeGraph> {
  const rows = await db.rows<Row>(sql`
    select "table", "column", other_table, other_column, kind, score from ${tables.from(graph)} where kind <> 'name'`);
  const columns: ColumnRef[] = [];
  const places = new Map<string, number>();
  function placeOf(table: string, column: string): number {
    const key = `${table}\0${column}`;
    const place = places.get(key) ?? columns.push({ table, column }) - 1;
    places.set(key, place);
    return place;
  }
  const edges = rows.map(({ table, column, other_table, other_column, kind, score }) => ({
    kind,
    score,
    from: placeOf(table, column),
    to: placeOf(other_table, other_column),
  }));
  return { columns, edges };
}
