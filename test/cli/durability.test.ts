import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isAlive } from "@/engine/processes";
import { newFolder, removeFolder, writeIn } from "../support/folders";
import { TestStudio, until } from "../support/studio";

const folder = newFolder();
let studio: TestStudio;

const start = async (temporal = true) => {
  studio = await TestStudio.start(folder, { temporal });
};

beforeAll(async () => {
  writeIn(folder, "stock.csv", "item,units\nbolt,4\nnut,9\n");
  await start();
});
afterAll(async () => {
  await studio?.stop();
  removeFolder(folder);
});

const PARTS = { worker: "worker-process", "web server": "web-process", "Temporal server": "start-dev" };

function kill(program: string) {
  const victims = studio.descendants().filter(({ command }) => command.includes(program));
  expect(victims).not.toEqual([]);
  for (const { pid } of victims) process.kill(pid, "SIGKILL");
}

/** Counts to a number slowly. `salt` keeps each test's results out of the others' cache. */
function counting(to: number, salt: string) {
  return `select item, (select count(*) from range(${to}) as r(n) where md5(n || '${salt}') <> '') as counted from stock`;
}

async function begin(name: string, to: number) {
  const projectId = await studio.project([
    { id: "stock", type: "read-file", config: { path: "stock.csv" } },
    {
      id: "first",
      type: "sql",
      inputs: { tables: "stock" },
      config: { query: `select item from stock where item <> '${name}'` },
    },
    {
      id: "slow",
      type: "sql",
      inputs: { tables: "first" },
      config: { query: counting(to, name).replace("stock", "first") },
    },
    { id: "signed", type: "approve", inputs: { table: "slow" } },
    { id: "out", type: "write-file", inputs: { table: "signed" }, config: { path: `out/${name}.jsonl` } },
  ]);
  const { id: runId } = await studio.api.runs.start.mutate({ projectId });
  const attempts = async (node: string) =>
    (await studio.api.runs.log.query({ runId, node })).filter(({ level }) => level === "start").length;
  await until(() => attempts("slow"), "the slow node to start");
  return { projectId, runId, attempts };
}

async function approve(projectId: string) {
  const [{ runId, node, questions }] = await studio.api.inbox.list.query({ projectId });
  return studio.api.inbox.answer.mutate({
    runId,
    node,
    answers: [{ question: questions[0].id, answer: { approved: true } }],
  });
}

function expectOutput(name: string, counted: number) {
  const rows = readFileSync(join(folder, `out/${name}.jsonl`), "utf8")
    .trim()
    .split("\n");
  expect(rows.map((row) => JSON.parse(row))).toEqual([
    { item: "bolt", counted },
    { item: "nut", counted },
  ]);
}

const A_FEW_SECONDS = 10_000_000;
const HOURS = 100_000_000_000;

test("runs on Temporal, and listens on loopback only", async () => {
  expect(await (await studio.fetch("/health")).json()).toEqual({ host: "temporal" });
  const pids = studio.descendants().map(({ pid }) => pid);
  const sockets = execFileSync("lsof", ["-nP", "-a", "-p", pids.join(), "-iTCP", "-sTCP:LISTEN", "-Fn"], {
    encoding: "utf8",
  });
  expect(new Set(sockets.match(/^n.*(?=:\d+$)/gm))).toEqual(new Set(["n127.0.0.1"]));
});

test("a tuner's candidates survive kill -9 of the worker", async () => {
  const values = [3_000_000, 2_000_000, 4_000_000].map((to) => counting(to, "tuned"));
  const projectId = await studio.project([
    { id: "stock", type: "read-file", config: { path: "stock.csv" } },
    {
      id: "tune",
      type: "self-tune",
      inputs: { stock: "stock" },
      config: {
        vary: [{ node: "count", setting: "query", values }],
        goal: { kind: "sql", query: "select max(counted) from counts", prefer: "lowest" },
      },
      body: {
        inputs: ["stock"],
        nodes: [{ id: "count", type: "sql", inputs: { tables: "$stock" } }],
        outputs: [{ name: "counts", from: "count" }],
      },
    },
  ]);
  const { id: runId } = await studio.api.runs.start.mutate({ projectId });
  const log = () => studio.api.runs.log.query({ runId, node: "tune" });
  await until(async () => JSON.stringify(await log()).includes("Trying 3 candidates"), "the candidates to start");
  await sleep(500);
  kill(PARTS.worker);

  const run = await until(async () => {
    const found = await studio.api.runs.get.query({ runId });
    return found.status === "running" ? undefined : found;
  }, "the run to end");
  const { result } = run.nodes.find(({ id }) => id === "tune");
  const { candidates } = (await studio.api.results.report.query({ result })).report;
  expect(candidates.map(({ outcome }) => outcome?.score)).toEqual([2_000_000, 3_000_000, 4_000_000]);
  expect(run.status).toBe("done");
});

describe.each(Object.entries(PARTS))("kill -9 of the %s", (name, program) => {
  test("in the middle of a node, while waiting, and just after an answer, loses nothing", {
    timeout: 300_000,
  }, async () => {
    const { projectId, runId, attempts } = await begin(name, A_FEW_SECONDS);
    kill(program);
    await studio.settled(runId, ["waiting"]);
    const slowAttempts = await attempts("slow");
    // The node itself is lost only with its worker.
    if (name === "worker") expect(slowAttempts).toBe(2);
    else expect(slowAttempts).toBe(1);

    kill(program);
    await until(() => approve(projectId), "the answer to be taken");
    await until(() => studio.descendants().some(({ command }) => command.includes(program)), "the process to be back");
    kill(program);
    await studio.settled(runId, ["done"]);

    expectOutput(name, A_FEW_SECONDS);
    expect([await attempts("first"), await attempts("slow")]).toEqual([1, slowAttempts]);
    expect(await studio.api.decisions.list.query({ projectId })).toHaveLength(1);
  });
});

test("a node whose process dies fails alone", async () => {
  const { runId } = await begin("crash", HOURS);
  kill("job-process");
  const { nodes } = await studio.settled(runId, ["failed"]);
  expect(nodes.find(({ id }) => id === "slow").error).toContain("probably ran out of memory");
});

test("cancelling stops the query", async () => {
  const { runId } = await begin("cancel", HOURS);
  await studio.api.runs.cancel.mutate({ runId });
  await studio.settled(runId, ["cancelled"]);
  // Clean-up is refused for as long as a job holds its lease.
  expect(await until(() => studio.api.cache.cleanUp.mutate({}), "the job to end")).toEqual({ freedBytes: 0 });
});

test.each([
  ["SIGINT", "Temporal"],
  ["SIGKILL", "the in-process host"],
])(
  "%s ends every process, and the run is still waiting when the studio is started again on %s",
  { timeout: 300_000 },
  async (signal, host) => {
    const { projectId, runId, attempts } = await begin(signal, 10);
    await studio.settled(runId, ["waiting"]);
    const began = studio.descendants();
    await studio.stop(signal);
    await until(() => began.every(({ pid }) => !isAlive(pid)), "every process to end");

    await start(host === "Temporal");
    await approve(projectId);
    await studio.settled(runId, ["done"]);
    expectOutput(signal, 10);
    expect(await attempts("slow")).toBe(1);
  },
);
