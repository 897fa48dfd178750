import { randomUUID } from "node:crypto";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Table } from "@/core/table";
import type { TableView } from "@/core/table-view";
import { withDatabase } from "@/engine/session";
import { type Sql, sql } from "@/engine/sql";
import type { Store } from "@/engine/store";
import { literalGlob } from "@/engine/tables";
import { matchingRows, orderClause } from "./selection";

const KEPT_COPIES = 4;
const IDLE_MS = 10 * 60_000;
/** A page costs about one row group, so small ones make pages quick. */
const ROW_GROUP_SIZE = 20_480;

interface Copy {
  readonly file: Promise<string>;
  readonly expiry: NodeJS.Timeout;
}

/** The least recently used first. */
const copies = new Map<string, Copy>();

/** A view's placed rows, from a copy that is sorted and filtered once, so that any page of it is then cheap. */
export async function arrangedRows(store: Store, table: Table, view: TableView): Promise<Sql> {
  const key = JSON.stringify([store.root, table.digest, view]);
  const copy = copies.get(key) ?? {
    file: arrange(store, table, view),
    expiry: setTimeout(() => discard(key), IDLE_MS).unref(),
  };
  copy.expiry.refresh();
  copies.delete(key);
  copies.set(key, copy);
  for (const old of [...copies.keys()].slice(0, -KEPT_COPIES)) discard(old);
  try {
    return sql`read_parquet(${literalGlob(await copy.file)}, hive_partitioning = false)`;
  } catch (error) {
    discard(key);
    throw error;
  }
}

function arrange(store: Store, table: Table, view: TableView): Promise<string> {
  return withDatabase(store, async (session) => {
    const folder = join(store.folder("scratch"), `${process.pid}-views`);
    await mkdir(folder, { recursive: true });
    const file = join(folder, `${randomUUID()}.parquet`);
    await session.db.run(sql`
      copy (from ${await matchingRows(session, table, view)} ${orderClause(table, view)})
      to ${file} (format parquet, row_group_size ${ROW_GROUP_SIZE})`);
    return file;
  });
}

function discard(key: string): void {
  const copy = copies.get(key);
  copies.delete(key);
  clearTimeout(copy?.expiry);
  // A copy that failed has been reported to whoever asked for it.
  copy?.file.then((file) => rm(file, { force: true })).catch(() => undefined);
}
