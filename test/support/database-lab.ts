import { join } from "node:path";
import type { Connection } from "@/core/connection";
import type { Table } from "@/core/table";
import { saveConnection, withConnection } from "@/engine/databases/connections";
import { undoWrite } from "@/engine/databases/undo";
import type { WriteDatabaseReport } from "@/nodes/write/write-database/report";
import { PASSWORD } from "./database-servers";
import { Lab, type Row } from "./lab";

/** A lab whose workspace has the connection "db": the given one, or else a SQLite file. */
export async function databaseLab(given?: Connection, lab = new Lab()) {
  const connection = given ?? { name: "db", kind: "sqlite", file: join(lab.folder, "data.sqlite") };
  await saveConnection(lab.workspace, connection, PASSWORD);

  /** Runs statements, and gives the rows of the last. */
  const sql = (...statements: string[]) =>
    withConnection(lab.workspace, "db", "write", async (remote) => {
      let rows: unknown[] = [];
      for (const statement of statements) rows = await remote.run(statement);
      if (connection.kind === "mysql") await remote.run("commit");
      return rows;
    });

  async function write(rows: Row[] | Table, settings: Record<string, unknown> = {}) {
    const table = Array.isArray(rows) ? await lab.table("t", rows) : rows;
    const result = await lab.run("write-database", {
      inputs: { table },
      settings: { connection: "db", table: "t", ...settings },
    });
    const [outcome] = (result.report as unknown as WriteDatabaseReport).writes;
    return {
      ...outcome,
      warnings: result.warnings,
      cached: result.unchanged,
      revert: () => undoWrite(lab.workspace, outcome.undo),
    };
  }

  const read = (what: object = { kind: "table", table: "t" }) =>
    lab.run("read-database", { settings: { connection: "db", read: what } });
  return {
    lab,
    connection,
    sql,
    write,
    read,
    cells: async (table = "t") => (await (await read({ kind: "table", table })).rows()).map(Object.values),
    tableNames: () =>
      withConnection(lab.workspace, "db", "read", async (remote) =>
        (await remote.tables(remote.defaultSchema)).map(({ name }) => name).sort(),
      ),
  };
}
