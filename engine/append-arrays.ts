import { DOUBLE, DuckDBDataChunk, type DuckDBType, FLOAT, INTEGER } from "@duckdb/node-api";
import type { Database } from "./database";
import { ident, joined, raw, sql } from "./sql";

const CHUNK_ROWS = 2048;

type Numbers = Int32Array | Float32Array | Float64Array;

/** Adds arrays of one length to a table of numbers, which is made if it is not there. */
export async function appendArrays(
  db: Database,
  name: string,
  columns: Readonly<Record<string, Numbers>>,
): Promise<void> {
  const arrays = Object.values(columns);
  const declared = Object.entries(columns).map(
    ([column, array]) => sql`${ident(column)} ${raw(String(typeOf(array)))}`,
  );
  await db.run(sql`create table if not exists ${ident(name)} (${joined(declared)})`);
  const appender = await db.connection.createAppender(name);
  const rows = arrays[0]?.length ?? 0;
  for (let from = 0; from < rows; from += CHUNK_ROWS) {
    const to = Math.min(rows, from + CHUNK_ROWS);
    const chunk = DuckDBDataChunk.create(arrays.map(typeOf), to - from);
    for (const [index, array] of arrays.entries()) {
      const vector = chunk.getColumnVector(index);
      for (let row = from; row < to; row++) vector.setItem(row - from, array[row] ?? 0);
      vector.flush();
    }
    appender.appendDataChunk(chunk);
  }
  appender.closeSync();
}

function typeOf(array: Numbers): DuckDBType {
  if (array instanceof Int32Array) return INTEGER;
  return array instanceof Float32Array ? FLOAT : DOUBLE;
}
