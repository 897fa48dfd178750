import type { DuckDBDataChunk } from "@duckdb/node-api";
import type { Database } from "@/engine/database";
import { joined, type Sql, sql } from "@/engine/sql";
import type { Encoding } from "./encoding";

/** Rows as one array for each encoded column, with NaN for an empty cell. */
export interface Frame {
  readonly size: number;
  readonly columns: readonly Float64Array[];
}

/** `rows` is what follows FROM, and must fix their order. */
export async function readFrame(db: Database, rows: Sql, encodings: readonly Encoding[]): Promise<Frame> {
  const cells = encodings.map(({ encoded }) => sql`if(isfinite(${encoded}), ${encoded}, 'nan'::double)`);
  const chunks: DuckDBDataChunk[] = await (
    await db.connection.run(sql`select ${joined(cells)} from ${rows}`.text)
  ).fetchAllChunks();
  const size = chunks.reduce((sum, { rowCount }) => sum + rowCount, 0);
  const columns = encodings.map((_, index) => {
    const column = new Float64Array(size);
    let at = 0;
    for (const chunk of chunks) {
      column.set(chunk.getColumnValues(index) as number[], at);
      at += chunk.rowCount;
    }
    return column;
  });
  return { size, columns };
}

/** The numbers from 0 up to `size` that pass a test. */
export function rowsWhere(size: number, passes: (row: number) => boolean): Int32Array {
  return new Int32Array(size).map((_, row) => row).filter(passes);
}
