import { randomUUID } from "node:crypto";
import { chmod, constants, copyFile } from "node:fs/promises";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "@/core/errors";
import { OWN_PREFIX } from "@/engine/databases/catalog";
import { declarationsOf } from "@/engine/databases/declarations";
import type { TextRow } from "@/engine/databases/remote";
import { sqliteDialect } from "@/engine/databases/sqlite/dialect";
import type { Session } from "@/engine/session";
import { logOf } from "@/engine/source-files";
import { ident } from "@/engine/sql";
import type { Extract, ExtractedColumn, Sheet } from "../extract";
import { Staging } from "../staging";

const TABLES = "select name from pragma_table_list where type = 'table' and substr(name, 1, 7) <> 'sqlite_' order by 1";

export async function openSqlite(original: string, session: Session): Promise<Sheet[]> {
  // Even to read, SQLite may put files beside a database. So a copy is opened, with the log of its latest changes.
  const path = join(session.scratch, randomUUID());
  await copyFile(original, path, constants.COPYFILE_FICLONE);
  await chmod(path, 0o600);
  const log = await logOf(original);
  if (log) await copyFile(log, `${path}-wal`);
  const names = using(path, (database) => database.prepare<[], string>(TABLES).pluck().all()).filter(
    (name) => !name.startsWith(OWN_PREFIX),
  );
  const declared = declarationsOf(
    using(path, (database) => database.prepare<[], TextRow>(sqliteDialect.declarations("main")).raw().all()),
    (table) => table,
  );
  return names.map((name) => ({
    name,
    extract: async () => ({ ...(await extract(path, name, session)), declared: declared.get(name) }),
  }));
}

async function extract(path: string, table: string, session: Session): Promise<Extract> {
  const staging = new Staging(session);
  const columns = using(path, (database): ExtractedColumn[] => {
    const query = database
      .prepare<[], unknown[]>(`select * from ${ident(table).text}`)
      .raw()
      .safeIntegers();
    const withStrings = new Set<number>();
    for (const values of query.iterate()) {
      staging.add(
        values.map((value, index) => {
          if (typeof value === "string" || Buffer.isBuffer(value)) withStrings.add(index);
          return Buffer.isBuffer(value) ? value.toString("hex") : value?.toString();
        }),
      );
    }
    return query.columns().map(({ name }, index) => ({ name, holds: withStrings.has(index) ? "strings" : "numbers" }));
  });
  const rows = await staging.load(columns.length);
  return {
    rows,
    rowCount: staging.count,
    columns,
    detected: { format: "sqlite" },
    rawLines: [],
    notes: [],
    warnings: [],
  };
}

function using<T>(path: string, use: (database: Sqlite.Database) => T): T {
  const database = new Sqlite(path, { readonly: true });
  try {
    return use(database);
  } catch (error) {
    throw error instanceof Sqlite.SqliteError ? new UserError(`SQLite says: ${error.message}.`) : error;
  } finally {
    database.close();
  }
}
