import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { restore } from "@/cli/backup/restore";
import { DISK_FULL } from "@/core/errors";
import { storedFiles } from "@/engine/cache/inventory";
import { digestFile } from "@/engine/digest";
import { subPlanResults } from "@/engine/execute/sub-plans";
import { Workspace } from "@/engine/workspace";
import { reserveOf } from "@/prisma/reserve";
import { newFolder, removeFolder, testFolder, writeIn } from "../support/folders";
import { smallDisks } from "../support/small-disk";
import { SLUICE, TestStudio } from "../support/studio";

const folder = newFolder();
const exports = join(folder, "exports");
let disks: Awaited<ReturnType<typeof smallDisks>>;
let studio: TestStudio;
let workspace: Workspace;

beforeAll(async () => {
  disks = await smallDisks();
  disks.mount(folder, 256);
  disks.mount(exports, 16);
  workspace = new Workspace(disks.seen(join(folder, ".sluice")));
  writeIn(disks.seen(folder), "sources/a.csv", "n\n1\n2\n");
  writeIn(disks.seen(folder), "sources/b.csv", "n\n3\n");
  writeIn(disks.seen(folder), "large/small.csv", "code\nnone\n");
  writeIn(
    disks.seen(folder),
    "large/large.csv",
    `code\n${randomBytes(1.5e6)
      .toString("hex")
      .replace(/.{100}/g, "x$&\n")}`,
  );
  studio = await TestStudio.start(folder, { within: disks.within, env: { SLUICE_MEMORY_MB: "64" } });
});

afterAll(async () => {
  await studio?.stop();
  disks?.close();
  removeFolder(folder);
});

afterEach(async () => {
  for (const disk of [folder, exports]) disks.free(disk);
  expect(studio.stderr()).not.toContain("Starting it again");
  for (const { name, path } of await storedFiles(workspace.store, "artifacts"))
    expect(await digestFile(path)).toBe(name);
});

const read = { id: "read", type: "read-folder", config: { path: "sources" } };
const query = (id: string, text: string) => ({ id, type: "sql", inputs: { tables: "read" }, config: { query: text } });
const hashes = (rows: number) => `select md5(i::text) as hash from range(${rows}) as numbers(i)`;

const errorsOf = ({ nodes }) =>
  Object.fromEntries(nodes.filter(({ error }) => error).map(({ id, error }) => [id, error]));

function rowsOf(run, id: string) {
  expect([run.status, errorsOf(run)]).toEqual(["done", {}]);
  return Object.values(run.nodes.find((node) => node.id === id).outputs)[0].rows;
}

test.each([
  ["a result that does not fit in the store", hashes(200_000), 200_000],
  ["a query that has no room to spill", `select count(*) as n from (${hashes(1_500_000)} group by all)`, 1],
])("%s fails its node, which runs once there is room", async (_, text, rows) => {
  const project = await studio.project([read, query("large", text)]);
  disks.fill(folder, 2 ** 20);
  expect(errorsOf(await studio.run(project))).toEqual({ large: DISK_FULL });
  expect(readdirSync(workspace.store.folder("scratch"))).toEqual([]);
  disks.free(folder);
  expect(rowsOf(await studio.run(project), "large")).toBe(rows);
});

test("an export that does not fit leaves the file as it was, in every format", async () => {
  const names = ["csv", "json", "parquet", "xlsx"];
  const sinks = names.map((id) => ({
    id,
    type: "write-file",
    inputs: { table: "rows" },
    config: { path: `exports/out.${id}` },
  }));
  const project = await studio.project([read, query("rows", hashes(10_000)), ...sinks]);
  const earlier = writeIn(disks.seen(exports), "out.csv", "earlier");
  disks.fill(exports, 50_000);
  expect(errorsOf(await studio.run(project))).toEqual(Object.fromEntries(names.map((id) => [id, DISK_FULL])));
  disks.free(exports);
  expect([readdirSync(disks.seen(exports)), readFileSync(earlier, "utf8")]).toEqual([["out.csv"], "earlier"]);
  expect(rowsOf(await studio.run(project), "rows")).toBe(10_000);
  expect(readFileSync(earlier, "utf8").trim().split("\n")).toHaveLength(10_001);
});

test("with no byte left for logs or SQLite a run still fails, and the studio can be read, backed up and cleaned", async () => {
  const project = await studio.project([{ ...read, config: { path: "large" } }]);
  const reserved = () => statSync(reserveOf(workspace.databaseFile)).size;
  const atFirst = reserved();
  disks.fill(folder, 0);
  const failed = await studio.run(project);
  expect([failed.status, errorsOf(failed)]).toEqual(["failed", { read: DISK_FULL }]);

  const saved = [];
  const large = [query("large", `select 1 -- ${"x".repeat(300_000)}`)];
  await expect(async () => {
    for (;;) saved.push(await studio.project(large, "Large"));
  }).rejects.toThrow(DISK_FULL);
  expect(reserved()).toBeLessThan(atFirst);
  const upload = await studio.fetch(`/projects/${project}/uploads/a.csv`, { method: "PUT", body: "n".repeat(2e6) });
  expect(await upload.json()).toEqual({ message: DISK_FULL });
  const listed = (await studio.api.projects.list.query({})).filter(({ name }) => name === "Large");
  expect(listed.map(({ id }) => id).sort()).toEqual(saved.sort());

  const file = join(testFolder(), "backup.tar");
  const within = (...args: string[]) =>
    execFileSync("nsenter", [...disks.within.slice(1), process.execPath, ...args], { encoding: "utf8" });
  within(SLUICE, "backup", file, "--workspace", join(folder, ".sluice"));
  await restore(file, new Workspace(testFolder()));
  expect((await studio.api.cache.cleanUp.mutate({ everything: true })).freedBytes).toBeGreaterThan(2 ** 20);

  disks.free(folder);
  expect(rowsOf(await studio.run(project), "read")).toBe(30_001);
  const check = "console.log(require(process.argv[1])(process.argv[2]).pragma('integrity_check', { simple: true }))";
  const sqlite = createRequire(import.meta.url).resolve("better-sqlite3");
  expect(within("-e", check, sqlite, join(folder, ".sluice/sluice.db"))).toBe("ok\n");
});

test("a tuner does not take a candidate that found the disk full for a bad one", async () => {
  const { store } = new Workspace(testFolder());
  const plan = { nodes: [], given: {}, decisions: [], seed: 0 };
  const subPlans = { [await store.putJson(plan)]: { status: "failed", error: `repair: ${DISK_FULL}` } };
  await expect(subPlanResults([plan], { subPlans } as never, store)).rejects.toThrow(DISK_FULL);
});
