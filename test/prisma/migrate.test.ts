import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { connect } from "@/prisma/client";
import { Prisma } from "@/prisma/generated/client";
import { migrate } from "@/prisma/migrate";
import { addRevision, createProject } from "@/prisma/projects";
import { testFolder } from "../support/folders";

async function migrated() {
  const file = join(testFolder(), "sluice.db");
  await migrate(file, "prisma/migrations");
  return file;
}

test("the migrations make the tables and columns of the schema", async () => {
  const sqlite = new Sqlite(await migrated());
  const tables = sqlite
    .prepare("select name from sqlite_master where type = 'table' and name not like 'sqlite%'")
    .pluck()
    .all();
  const columns = (table) => sqlite.prepare("select name from pragma_table_info(?)").pluck().all(table);
  expect(Object.fromEntries(tables.map((table) => [table, columns(table)]))).toEqual(
    Object.fromEntries(
      Object.keys(Prisma.ModelName).map((model) => [model, Object.keys(Prisma[`${model}ScalarFieldEnum`])]),
    ),
  );
  sqlite.close();
});

test("a workspace from a newer version is refused, untouched", async () => {
  const file = await migrated();
  new Sqlite(file).exec("pragma user_version = 999").close();
  const before = readFileSync(file);
  await expect(migrate(file, "prisma/migrations")).rejects.toThrow("newer version of Sluice");
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("of many writers from one revision, one wins; and calls that roll back take no other write with them", async () => {
  const db = connect(await migrated());
  const pipeline = { version: 1, name: "p", nodes: [] } as const;
  const id = await createProject(db, pipeline, "a");
  const turns = Array.from({ length: 20 }, (_, turn) => turn);
  const saves = turns.map(() => addRevision(db, id, 1, pipeline, "a"));
  await Promise.allSettled(
    turns.flatMap((turn) => [createProject(db, pipeline, "a", id), createProject(db, pipeline, "a", `p${turn}`)]),
  );
  expect((await Promise.all(saves)).filter(Boolean)).toHaveLength(1);
  expect([await db.project.count(), await db.revision.count()]).toEqual([21, 22]);
  await db.$disconnect();
});
