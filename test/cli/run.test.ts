import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { summarise } from "@/cli/run/report";
import { testFolder, writeIn } from "../support/folders";
import { TOO_LARGE, TOO_MANY_CANDIDATES } from "../support/oversized";
import { SLUICE } from "../support/studio";

const STOCK = { id: "stock", type: "read-file", config: { path: "stock.csv" } };
const query = (id: string, sql: string) => ({ id, type: "sql", inputs: { tables: "stock" }, config: { query: sql } });
const save = (id: string) => ({
  id: `save-${id}`,
  type: "write-file",
  inputs: { table: id },
  config: { path: `out/${id}.jsonl` },
});

function job(...nodes: object[]) {
  const folder = testFolder();
  writeIn(folder, "stock.csv", "item,units\nbolt,4\nnut,9\n");
  const pipeline = writeIn(folder, "pipeline.json", JSON.stringify({ version: 1, nodes }));
  const start = (...flags: string[]) => spawn(process.execPath, [SLUICE, "run", pipeline, "--json", ...flags]);
  return {
    folder,
    start,
    recordedRuns() {
      const sqlite = new Sqlite(join(folder, ".sluice/sluice.db"));
      const statuses = sqlite.prepare("select status from Run order by startedAt").pluck().all();
      sqlite.close();
      return statuses;
    },
    output: (id: string) => readFileSync(join(folder, `out/${id}.jsonl`), "utf8"),
    async run(...flags: string[]) {
      const child = start(...flags);
      const [stdout, stderr, [exit]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
      const report = stdout ? JSON.parse(stdout) : undefined;
      return { exit, stderr, report, statuses: report?.nodes.map(({ status }) => status) };
    },
  };
}

test("a second run computes nothing, until a source or an export changes", async () => {
  const { run, folder, output } = job(
    STOCK,
    query("total", "select sum(units)::int as units from stock"),
    save("total"),
  );
  expect(await run()).toMatchObject({ exit: 0, statuses: ["done", "done", "done"] });
  expect((await run()).statuses).toEqual(["cached", "cached", "cached"]);
  writeIn(folder, "out/total.jsonl", "scribbled over");
  expect((await run()).statuses).toEqual(["cached", "cached", "done"]);
  writeIn(folder, "stock.csv", "item,units\nbolt,4\nnut,1\n");
  await run();
  expect(output("total")).toBe('{"units":5}\n');
});

test("a warning cannot steer the terminal with text from a file", () => {
  const node = { id: "read", status: "done", warnings: ['"\x1b[2Jstock.csv" was skipped.'] };
  expect(summarise({ status: "done", nodes: [node], questions: [] }, false)).toContain('"\uFFFD[2Jstock.csv"');
});

test("an invalid pipeline or call exits with 2 before anything runs", async () => {
  const { run, folder } = job(STOCK, { id: "culprit", type: "read-file" });
  expect(await run()).toMatchObject({ exit: 2, stderr: expect.stringContaining('Node "culprit", setting "path"') });
  expect(existsSync(join(folder, ".sluice"))).toBe(false);
  expect((await job(STOCK).run("--nonsense")).exit).toBe(2);
  writeIn(folder, "pipeline.json", "{");
  expect(await run()).toMatchObject({ exit: 2, stderr: expect.stringContaining("cannot be read as JSON") });
});

test("a missing file fails its own node, by name, and exits with 1", async () => {
  const { exit, report } = await job(
    STOCK,
    { id: "gone", type: "read-file", config: { path: "gone.csv" } },
    save("gone"),
  ).run();
  expect(exit).toBe(1);
  expect(report.nodes).toMatchObject([
    { status: "done" },
    { status: "failed", error: 'There is no file "gone.csv".' },
    { status: "blocked" },
  ]);
});

test("a run waits with 3, and goes on with an answers file that fits", async () => {
  const { run, folder, output } = job(
    STOCK,
    { id: "signed", type: "approve", inputs: { table: "stock" } },
    save("signed"),
  );
  const waiting = await run();
  expect(waiting).toMatchObject({
    exit: 3,
    statuses: ["done", "waiting", "blocked"],
    report: { status: "waiting", questions: [{ node: "signed" }] },
  });
  const answering = (answer: object) => run("--answers", writeIn(folder, "answers.json", JSON.stringify([answer])));
  const question = waiting.report.questions[0].id;
  expect(await answering({ question: "unasked", approved: true })).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining("unasked"),
  });
  expect((await answering({ question, approved: "perhaps" })).exit).toBe(2);
  expect((await answering({ question, approved: true })).exit).toBe(0);
  expect(output("signed")).toContain("bolt");
  expect((await run()).statuses).toEqual(["cached", "cached", "cached"]);
  rmSync(join(folder, ".sluice/store"), { recursive: true });
  expect((await answering({ question, approved: true })).exit).toBe(0);
});

test("three runs at once share a new workspace, and do each node once", async () => {
  const { run } = job(STOCK, query("all", "from stock"), save("all"));
  const runs = await Promise.all([run(), run(), run()]);
  expect(runs.map(({ exit }) => exit)).toEqual([0, 0, 0]);
  expect(runs.flatMap(({ statuses }) => statuses).filter((status) => status === "done")).toHaveLength(3);
});

test("killed in the middle of a node, it resumes there", async () => {
  const slow = query("slow", "select count(*) as n from range(5000000) as r(n) where md5(n::text) <> ''");
  const { start, run, output, folder, recordedRuns } = job(STOCK, slow, save("slow"));
  const child = start();
  for await (const chunk of child.stderr) if (String(chunk).includes("slow: Started")) child.kill("SIGKILL");
  expect(existsSync(join(folder, "out"))).toBe(false);
  expect((await run()).statuses).toEqual(["cached", "done", "done"]);
  expect(output("slow")).toBe('{"n":5000000}\n');
  expect(recordedRuns()).toEqual(["cancelled", "done"]);
});

test("Ctrl-C stops the query, and the run is recorded as cancelled", async () => {
  const endless = query("endless", "select count(*) as n from range(50000000000) as r(n) where md5(n::text) <> ''");
  const { start, recordedRuns } = job(STOCK, endless);
  const child = start();
  const exited = once(child, "exit");
  for await (const chunk of child.stderr) if (String(chunk).includes("endless: Started.")) child.kill("SIGINT");
  expect(await exited).toEqual([130, null]);
  expect(recordedRuns()).toEqual(["cancelled"]);
});

test.each([TOO_LARGE.at(-1), TOO_MANY_CANDIDATES[0]])(
  "%s: refused before a workspace is made",
  async (_, nodes, words) => {
    const { run, folder } = job(...nodes);
    expect(await run()).toMatchObject({ exit: 2, stderr: expect.stringContaining(words) });
    expect(existsSync(join(folder, ".sluice"))).toBe(false);
  },
);
