import { writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";

/** Copies a database, as of one moment, to a file that only its owner can read. Writers are not held up. */
export function snapshot(file: string, copy: string): void {
  writeFileSync(copy, "", { mode: 0o600 });
  // Unlike a copy page by page, this leaves behind the remains of deleted rows.
  withSqlite(file, (sqlite) => sqlite.prepare("vacuum into ?").run(copy));
  withSqlite(copy, (sqlite) => sqlite.pragma("journal_mode = wal"));
}

export function withSqlite<T>(file: string, use: (sqlite: Sqlite.Database) => T): T {
  const sqlite = new Sqlite(file, { fileMustExist: true, timeout: 30_000 });
  try {
    return use(sqlite);
  } finally {
    sqlite.close();
  }
}
