import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import tar from "tar-stream";
import { expect, onTestFinished, test } from "vitest";
import { openWorkspace } from "@/activities/open-workspace";
import { textEntry, writeArchive } from "@/cli/backup/archive";
import { backUp } from "@/cli/backup/back-up";
import { labelEntry } from "@/cli/backup/label";
import { restore } from "@/cli/backup/restore";
import { UserError } from "@/core/errors";
import { storedFiles } from "@/engine/cache/inventory";
import { resolvePath } from "@/engine/paths";
import { loadPort, loadResult } from "@/engine/results";
import { findSourceFiles } from "@/engine/source-files";
import { Workspace } from "@/engine/workspace";
import { withZonesLocked } from "@/engine/zones/lock";
import { withSqlite } from "@/prisma/snapshot";
import { filesIn, newFolder, testFolder, writeIn } from "../support/folders";
import { until } from "../support/studio";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

async function started(folder?: string) {
  const studio = await toyStudio(undefined, folder);
  onTestFinished(() => studio.close());
  return studio;
}

async function restored(file: string, folder = testFolder()) {
  const workspace = new Workspace(join(folder, ".sluice"));
  await restore(file, workspace);
  return workspace;
}

async function smallBackup(files: Record<string, string> = { token: "secret" }) {
  const workspace = new Workspace(join(testFolder(), ".sluice"));
  await (await openWorkspace(workspace)).$disconnect();
  for (const [name, content] of Object.entries(files)) writeIn(workspace.root, name, content);
  return { workspace, file: join(testFolder(), "backup.tar") };
}

test("a run that was going, and one that waited, go on at another path to the right output", async () => {
  const studio = await started();
  const going = await studio.project(
    node("read", "read-file", undefined, { path: "uploads:in.csv" }),
    node("serials", "serials", "read"),
    node("gate", "gate", "serials"),
    node("out", "write-file", "gate", { path: "out.csv" }),
  );
  writeIn(studio.workspace.uploads(going.projectId), "in.csv", "n\n7\n5\n7\n");
  const waiting = await studio.project(numbers("asked", [1, 2]), node("review", "review", "asked"));
  const { id: waitingRun } = await waiting.run();
  const goingRun = await going.start();
  await studio.relayUntil(() => studio.calls.includes("gate"), "the gate");

  const file = join(testFolder(), "backup.tar");
  await backUp(studio.workspace, file);
  await studio.api.runs.cancel({ runId: goingRun });
  await studio.settled(goingRun, ["cancelled"]);

  const folder = newFolder();
  await restored(file, folder);
  const copy = await started(folder);
  copy.open.add("gate");
  await copy.host.nudge(goingRun);
  expect((await copy.settled(goingRun)).status).toBe("done");
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toMatch(/^\uFEFF?n\s+0\s+1\s+0\s+$/);
  expect([copy.calls, existsSync(join(studio.folder, "out.csv"))]).toEqual([["gate"], false]);

  await copy.api.inbox.finish((await copy.api.inbox.list({ projectId: waiting.projectId }))[0]);
  await copy.settled(waitingRun, ["done"]);
  expect(await copy.numbersOf(waitingRun, "review")).toEqual([1, 2]);
});

test("clean-up keeps away from a backup, and backups taken while runs write lack nothing that they name", async () => {
  const studio = await started();
  const folder = testFolder();
  const leases = () => readdirSync(studio.workspace.store.folder("leases"));
  const { taking } = await withZonesLocked(studio.workspace.root, async () => {
    const taking = backUp(studio.workspace, join(folder, "first.tar"));
    await until(() => leases().length === 2, "the backup to begin");
    return { taking };
  });
  await expect(studio.api.cache.cleanUp({ everything: true })).rejects.toThrow("a backup is using the cache");
  await taking;

  const chain = Array.from({ length: 12 }, (_, n) => numbers(`n${n}`, [n], n > 0 ? `n${n - 1}` : undefined));
  let isOver = false;
  const run = (await studio.project(...chain)).run().finally(() => {
    isOver = true;
  });
  const files = [];
  do {
    files.push(join(folder, `${files.length}.tar`));
    await backUp(studio.workspace, files.at(-1));
  } while (!isOver);
  await run;

  let checked = 0;
  for (const file of files.filter((_, index) => index % Math.ceil(files.length / 6) === 0)) {
    const { store, databaseFile } = await restored(file);
    const recorded = withSqlite(databaseFile, (db) =>
      db.prepare("select result from NodeRun where result not null").pluck().all(),
    );
    const cached = (await storedFiles(store, "cache")).map(({ path }) => readFileSync(path, "utf8"));
    for (const digest of [...recorded, ...cached]) {
      const [table] = (await loadPort(store, (await loadResult(store, digest)).outputs.table)).tables;
      expect(await store.has(table.digest)).toBe(true);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(0);
});

test("it keeps every file but those of the running processes, privately, and follows a link to the store", async () => {
  const kept = [
    "token",
    "connections.json",
    "config.json",
    "cache-limit",
    "zones/raw/a.json",
    "zones/files/f",
    "store/logs/r/l",
  ];
  kept.push("uploads/p/temporal.db", `uploads/p/Größe \\ ${"long ".repeat(40)}.csv`, "store/exports/e");
  const leftOut = [
    "payload-key",
    "temporal.db",
    "temporal.db-wal",
    "store/fleet/invitation.json",
    "store/scratch/1-a/t",
  ];
  leftOut.push("store/leases/studio", "uploads/p/.sluice-12-0123abcd-half.csv");
  const { workspace, file } = await smallBackup({
    ...Object.fromEntries([...kept, ...leftOut].map((name) => [name, name])),
    empty: "",
  });
  const shared = join(testFolder(), "store");
  renameSync(workspace.store.root, shared);
  symlinkSync(shared, workspace.store.root);
  utimesSync(join(shared, "exports/e"), 1000, 1000);
  await backUp(workspace, file);
  expect([readdirSync(dirname(file)), statSync(file).mode & 0o777]).toEqual([["backup.tar"], 0o600]);

  const folder = testFolder();
  mkdirSync(join(folder, ".sluice"), { mode: 0o755 });
  const { root, databaseFile } = await restored(file, folder);
  expect(Object.keys(filesIn(root)).sort()).toEqual([...kept, "empty", ".gitignore", "release", "sluice.db"].sort());
  for (const name of kept) expect(readFileSync(join(root, name), "utf8")).toBe(name);
  expect([statSync(root).mode & 0o777, statSync(join(root, "store/exports/e")).mtimeMs]).toEqual([0o700, 1e6]);
  expect(withSqlite(databaseFile, (db) => db.pragma("journal_mode", { simple: true }))).toBe("wal");
});

test("nothing is written over, and an interrupted backup leaves nothing", async () => {
  const { workspace, file } = await smallBackup();
  await expect(backUp(workspace, file, AbortSignal.abort())).rejects.toThrow("aborted");
  expect(readdirSync(dirname(file))).toEqual([]);
  await expect(backUp(workspace, join(workspace.root, "b.tar"))).rejects.toThrow("inside its workspace");
  await expect(backUp(new Workspace(testFolder()), file)).rejects.toThrow("There is no workspace");
  await backUp(workspace, file);
  await expect(backUp(workspace, file)).rejects.toThrow("is there already");
  const before = filesIn(workspace.root);
  await expect(restore(file, workspace)).rejects.toThrow("is not empty");
  expect(filesIn(workspace.root)).toEqual(before);
});

test("the studio cannot read a backup that lies in its folder, whatever it is called", async () => {
  const { workspace } = await smallBackup();
  const reach = workspace.reach("any", dirname(workspace.root), true);
  await backUp(workspace, join(reach.base, "backup.csv"));
  writeIn(reach.base, "table.csv", "n\n".repeat(256));
  await expect(resolvePath("backup.csv", reach)).rejects.toThrow("is a backup");
  const selection = { kind: "folder", path: ".", include: ["**"], exclude: [], extensions: ["csv"] } as const;
  expect(await findSourceFiles(selection, reach, workspace.store)).toMatchObject({
    files: [{ name: "table.csv" }],
    unreadable: [{ name: "backup.csv", reason: expect.stringContaining("is a backup") }],
  });
});

/** Expects a refusal that leaves the target's surroundings as they were. */
async function refused(file: string, reason: string) {
  const folder = testFolder();
  const error = await restore(file, new Workspace(join(folder, "new/.sluice"))).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect([error.message, readdirSync(folder)]).toEqual([expect.stringContaining(reason), []]);
}

test("a backup that is cut short anywhere, or has one bit changed in any file or name, is refused", async () => {
  const { workspace, file } = await smallBackup();
  await backUp(workspace, file);
  const whole = readFileSync(file);
  const damaged = (bytes: Uint8Array) => refused(writeIn(dirname(file), "damaged.tar", bytes), "is not a sound backup");
  const flipped = (at: number) => whole.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const seal = whole.lastIndexOf("seal\0");
  const database = whole.indexOf("SQLite format 3");

  for (const end of [0, 512, 1024, seal, seal + 512, seal + 540]) await damaged(whole.subarray(0, end));
  for (const part of ["secret", "workspace/token", "madeAt", "seal\0"]) await damaged(flipped(whole.lastIndexOf(part)));
  await fc.assert(
    fc.asyncProperty(fc.nat(seal), fc.nat(50_000), async (end, offset) => {
      await damaged(whole.subarray(0, end));
      await damaged(flipped(database + offset));
    }),
    { numRuns: 10 },
  );
  await damaged(Buffer.from("id,name\n".repeat(200)));
});

test("entries that leave the folder, repeat one another or are links are refused, even under a right seal", async () => {
  const file = join(testFolder(), "made.tar");
  const label = () => labelEntry({ release: "0.0.1", madeAt: new Date().toISOString() });
  async function* entries(names: string[]) {
    yield label();
    for (const name of names) yield textEntry(name, "text");
  }
  for (const name of ["workspace/../../../out", "../out", join(dirname(file), "out"), "workspace/."]) {
    await writeArchive(file, entries([name]));
    await refused(file, "lies outside the workspace");
  }
  await writeArchive(file, entries(["workspace/a", "workspace/a/b"]));
  await refused(file, "takes the place of another");
  await writeArchive(file, entries(["workspace/a"]));
  await refused(file, "holds no database");

  const pack = tar.pack();
  pack.entry({ name: label().name }, await buffer(label().content));
  pack.entry({ name: "workspace/uploads", type: "symlink", linkname: dirname(file) });
  pack.finalize();
  await refused(writeIn(dirname(file), "made.tar", await buffer(pack)), "does not belong there");
  expect(readdirSync(dirname(file))).toEqual(["made.tar"]);
});
