import { DuckDBDataChunk, INTEGER } from "@duckdb/node-api";
import { spans } from "@/algorithms/shared-arrays";
import type { Database } from "@/engine/database";
import { ident, joined, sql } from "@/engine/sql";

const CHUNK_ROWS = 2048;

/** Adds arrays of one length to a table of integer columns, which is made if it is not there. */
export async function appendArrays(
  db: Database,
  name: string,
  columns: Readonly<Record<string, Int32Array>>,
): Promise<void> {
  const arrays = Object.values(columns);
  await db.run(
    sql`create table if not exists ${ident(name)} (${joined(Object.keys(columns).map((column) => sql`${ident(column)} int`))})`,
  );
  const appender = await db.connection.createAppender(name);
  for (const { from, to } of spans(arrays[0]?.length ?? 0, CHUNK_ROWS)) {
    const chunk = DuckDBDataChunk.create(
      arrays.map(() => INTEGER),
      to - from,
    );
    for (const [index, array] of arrays.entries()) {
      const vector = chunk.getColumnVector(index);
      for (let row = from; row < to; row++) vector.setItem(row - from, array[row] ?? 0);
      vector.flush();
    }
    appender.appendDataChunk(chunk);
  }
  appender.closeSync();
}
