import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { openWorkspace } from "@/activities/open-workspace";
import { textEntry, writeArchive } from "@/cli/backup/archive";
import { backUp } from "@/cli/backup/back-up";
import { restoreCommand } from "@/cli/backup/command";
import { labelEntry } from "@/cli/backup/label";
import { profileCommand } from "@/cli/catalogue/profile";
import { add } from "@/cli/connection";
import { exportCommand } from "@/cli/ontology";
import { runCommand } from "@/cli/run/command";
import { studioCommand } from "@/cli/studio/command";
import { STUDIO_LEASE, tryLease } from "@/engine/lease";
import { releaseOf } from "@/engine/release";
import { Workspace } from "@/engine/workspace";
import { withSqlite } from "@/prisma/snapshot";
import { filesIn, testFolder, writeIn } from "../support/folders";
import { SLUICE } from "../support/studio";

const NEWER = "made by a newer version of Sluice";

async function workspaceIn(folder: string) {
  const workspace = new Workspace(join(folder, ".sluice"));
  await (await openWorkspace(workspace)).$disconnect();
  return workspace;
}

test("every command refuses a newer release's workspace untouched, even one that crashed with changes in its log", async () => {
  const [original, folder] = [testFolder(), testFolder()];
  const crashing = new Sqlite((await workspaceIn(original)).databaseFile).exec("create table Later (n)");
  cpSync(original, folder, { recursive: true });
  crashing.close();
  const workspace = join(folder, ".sluice");
  writeIn(workspace, "release", "99.0.0-beta.1\n");
  writeIn(workspace, "config.json", '{ "aLaterSetting": true }');
  const pipeline = writeIn(folder, "pipeline.json", '{ "version": 1, "nodes": [] }');
  const before = filesIn(folder);
  expect(before).toHaveProperty([".sluice/sluice.db-wal"]);

  for (const command of [
    () => studioCommand(folder, { inProcess: true, port: 0 }),
    () => runCommand(pipeline, { review: true }),
    () => profileCommand(folder, {}),
    () => exportCommand(pipeline, { out: join(folder, "rules.ttl") }),
    () => add("stock", { workspace, kind: "sqlite", file: join(folder, "stock.db") }),
  ])
    await expect(command()).rejects.toThrow(`${NEWER} (99.0.0-beta.1; this is`);
  const { status, stderr } = spawnSync(process.execPath, [SLUICE, "backup", "b.tar"], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(NEWER)]);
  expect(filesIn(folder)).toEqual(before);
});

test("so is a database with migrations that this release lacks", async () => {
  const folder = testFolder();
  const workspace = await workspaceIn(folder);
  withSqlite(workspace.databaseFile, (db) => db.pragma("user_version = 999"));
  const before = filesIn(folder);
  await expect(openWorkspace(workspace)).rejects.toThrow(NEWER);
  await expect(backUp(workspace, join(folder, "backup.tar"))).rejects.toThrow(NEWER);
  expect(filesIn(folder)).toEqual(before);
});

test("so are a newer release's backup and pipeline file, and no workspace is made for them", async () => {
  const folder = testFolder();
  async function* entries() {
    yield labelEntry({ release: "99.0.0", madeAt: new Date().toISOString() });
    yield textEntry("in a later layout", "");
  }
  const file = join(folder, "backup.tar");
  await writeArchive(file, entries());
  const pipeline = writeIn(folder, "pipeline.json", '{ "version": 2, "steps": [] }');
  const before = filesIn(folder);
  await expect(restoreCommand(file, { workspace: join(folder, ".sluice") })).rejects.toThrow(
    `${NEWER} (99.0.0; this is`,
  );
  await expect(runCommand(pipeline, { review: true })).rejects.toThrow(`${NEWER}: it is in format 2`);
  expect([filesIn(folder), readdirSync(folder)]).toEqual([before, ["backup.tar", "pipeline.json"]]);
});

test("a workspace is not upgraded while an older release's studio runs on it", async () => {
  const workspace = await workspaceIn(testFolder());
  writeIn(workspace.root, "release", "0.0.1\n");
  const stop = await tryLease(workspace.store, STUDIO_LEASE);
  await expect(openWorkspace(workspace)).rejects.toThrow("A studio of Sluice 0.0.1 is running");
  expect(await releaseOf(workspace)).toBe("0.0.1");
  await stop();
  await (await openWorkspace(workspace)).$disconnect();
  expect(await releaseOf(workspace)).not.toBe("0.0.1");
});
