import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { codeOf, UserError } from "@/core/errors";
import { withSqlite } from "./snapshot";

function appliedTo(sqlite: Sqlite.Database): number {
  return Number(sqlite.pragma("user_version", { simple: true }));
}

function refuseMore(applied: number, migrations: readonly string[]): void {
  if (applied > migrations.length)
    throw new UserError("This workspace was made by a newer version of Sluice. Upgrade Sluice to open it.");
}

/** Refuses a database that has had migrations which this release lacks. */
export function checkNotNewer(file: string, migrationsFolder: string): void {
  refuseMore(withSqlite(file, appliedTo), readdirSync(migrationsFolder));
}

/** Brings a workspace's database up to date. SQLite's `user_version` counts the migrations that have been applied. */
export async function migrate(file: string, migrationsFolder: string): Promise<void> {
  const migrations = readdirSync(migrationsFolder).sort();
  const sqlite = new Sqlite(file, { timeout: 30_000 });
  try {
    refuseMore(appliedTo(sqlite), migrations);
    if (appliedTo(sqlite) === migrations.length) return;
    await enableWriteAheadLog(sqlite);
    const applyMissing = sqlite.transaction(() => {
      for (const name of migrations.slice(appliedTo(sqlite))) {
        sqlite.exec(readFileSync(join(migrationsFolder, name, "migration.sql"), "utf8"));
      }
      sqlite.pragma(`user_version = ${migrations.length}`);
    });
    applyMissing.immediate();
  } finally {
    sqlite.close();
  }
}

/** Changing the journal mode ignores the busy timeout, and several processes may be opening a new workspace at once. */
async function enableWriteAheadLog(sqlite: Sqlite.Database): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      sqlite.pragma("journal_mode = wal");
      return;
    } catch (error) {
      if (codeOf(error) !== "SQLITE_BUSY" || attempt === 100) throw error;
      await sleep(50);
    }
  }
}
