import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { advancer } from "@/activities/bookkeeping/advance";
import { jobRunner } from "@/activities/compute/run-job";
import { openWorkspace } from "@/activities/open-workspace";
import { startStudioHost } from "@/activities/studio-host";
import { bookkeepingActivities } from "@/activities/temporal/activities";
import { assess } from "@/core/freshness";
import type { Job } from "@/core/job";
import { planPipeline } from "@/core/plan";
import { executeJob } from "@/engine/execute/job";
import { evidenceFrom } from "@/engine/results";
import { Workspace } from "@/engine/workspace";
import { loadRunner } from "@/nodes/runners";
import { catalog } from "@/nodes/specs";
import { saveDecision, shareDecisions } from "@/prisma/memory";
import { createProject } from "@/prisma/projects";
import { createRun, findRun, nudgeRuns } from "@/prisma/runs";
import { testFolder, writeIn } from "../support/folders";
import { until } from "../support/studio";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

const IN_PROCESS = { kind: "in-process", reason: "" } as const;
const NO_NEWS = { reports: [], running: [] };

async function started() {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  return { ...studio, books: { db: studio.db, store: studio.workspace.store, catalog: studio.catalog } };
}

test("a round of thousands of questions finds the answers that other nodes have", async () => {
  const { db, project } = await started();
  const { projectId } = await project();
  const questions = Array.from({ length: 40_000 }, (_, n) => `odd-${n}`);
  const made = { kind: "odd", subject: {}, detail: null, answer: {}, basis: null, decidedBy: "" };
  await saveDecision(db, projectId, { ...made, node: "one", question: "odd-39999" });
  await saveDecision(db, projectId, { ...made, node: "one", question: "unasked" });
  expect(await shareDecisions(db, projectId, "two", questions)).toBe(true);
  expect(await shareDecisions(db, projectId, "two", questions)).toBe(false);
  expect(await db.decision.findMany({ where: { node: "two" } })).toMatchObject([{ question: "odd-39999" }]);
});

test("a waiting run whose results were deleted fails and says so, and the next one makes them again", async () => {
  const studio = await started();
  const project = await studio.project(numbers("a", [1]), node("review", "review", "a"));
  const { id } = await project.run();
  rmSync(studio.workspace.store.root, { recursive: true });
  await nudgeRuns(studio.db);
  const { nodes } = await studio.settled(id, ["failed"]);
  expect(nodes.find((record) => record.id === "review").error).toContain("removed from the workspace's store");
  expect((await project.run()).statuses).toEqual({ a: "done", review: "waiting" });
});

test("a run ends if an upgrade has made invalid a node before the one that waits", async () => {
  const { books, project, settled } = await started();
  const { id } = await (await project(numbers("old", [1]), node("review", "review", "old"))).run();
  const upgraded = new Map([...books.catalog].filter(([type]) => type !== "numbers"));
  expect((await advancer({ ...books, catalog: upgraded })(id, NO_NEWS)).status).toBe("failed");
  expect((await settled(id)).statuses).toEqual({ old: "failed", review: "blocked" });
});

test("a run that has been replaced lets a node at work finish, but no export, and starts nothing", async () => {
  const { books, db, workspace } = await started();
  const sink = { ...books.catalog.get("gate"), type: "sink", role: "sink" } as const;
  const advance = advancer({ ...books, catalog: new Map([...books.catalog, ["sink", sink]]) });
  const nodes = [node("busy", "gate"), node("export", "sink"), node("queued", "gate")];
  const projectId = await createProject(db, { version: 1, name: "", nodes }, "");
  const request = { reach: workspace.reach(projectId, workspace.root, true), review: true };
  const run = { projectId, revision: 1, request, trigger: "manual", startedBy: "" } as const;
  const earlier = await createRun(db, run);
  const [exporting, busy] = (await advance(earlier, NO_NEWS)).start.map(({ id }) => id);
  await createRun(db, run);

  expect(await advance(earlier, { reports: [], running: [busy, exporting] })).toEqual({
    status: "running",
    start: [],
    stop: [exporting],
  });
  const outcome = { status: "failed", error: "It broke." } as const;
  expect((await advance(earlier, { reports: [{ task: busy, outcome }], running: [] })).status).toBe("cancelled");
});

test("a candidate that is cancelled by itself counts as failed, and is not asked for again", async () => {
  const { api, db, calls, project, relayUntil, settled, numbersOf } = await started();
  const tuned = await project(numbers("a", [1]), node("tune", "candidates", "a", { last: [{ type: "gate" }] }));
  const runId = await tuned.start();
  await relayUntil(() => calls.includes("last"), "the candidate to start");
  await api.runs.cancel({ runId: (await db.run.findFirst({ where: { trigger: "sub-plan" } })).id });
  await settled(runId, ["done"]);
  expect(await numbersOf(runId, "tune")).toEqual([-1]);
});

test("times that a schedule missed give one run between them", async () => {
  const { books, db, project, workspace } = await started();
  const { projectId } = await project(numbers("a", [1]));
  await db.schedule.create({ data: { projectId, cron: "0 6 * * *", timeZone: "UTC" } });
  const config = { folder: workspace.root, workspace: workspace.root, port: 0, host: IN_PROCESS };
  const { createScheduledRun } = bookkeepingActivities(books, config);
  for (const day of ["01", "02", "03"]) await createScheduledRun(projectId, `daily-workflow-2020-01-${day}T06:00:00Z`);
  expect(await db.run.count()).toBe(1);
  await db.run.updateMany({ data: { startedAt: new Date("2020-01-03T09:00:00Z") } });
  await createScheduledRun(projectId, "daily-workflow-2020-01-04T06:00:00Z");
  expect(await db.run.count()).toBe(2);
});

test("a run that was open when its folder was copied goes on in the copy, and leaves the original alone", async () => {
  const [original, copy] = [testFolder(), testFolder()];
  writeIn(original, "stock.csv", "item\nbolt\n");
  const before = new Workspace(join(original, ".sluice"));
  let db = await openWorkspace(before);
  const nodes = [
    { id: "stock", type: "read-file", config: { path: "stock.csv" } },
    { id: "save", type: "write-file", inputs: { table: "stock" }, config: { path: "out.jsonl" } },
  ];
  const projectId = await createProject(db, { version: 1, name: "", nodes }, "");
  const request = { reach: before.reach(projectId, original, true), review: true };
  const runId = await createRun(db, { projectId, revision: 1, request, trigger: "manual", startedBy: "" });
  await advancer({ db, store: before.store, catalog })(runId, NO_NEWS);
  await db.$disconnect();
  cpSync(original, copy, { recursive: true });
  writeIn(copy, "stock.csv", "item\nnut\n");

  const after = new Workspace(join(copy, ".sluice"));
  const { store } = after;
  db = await openWorkspace(after);
  onTestFinished(() => db.$disconnect());
  const runJob = jobRunner(store, {
    async run(digest, signal) {
      const job = await store.getJson<Job>(digest);
      return executeJob(job, await loadRunner(job.step.type), store, signal);
    },
  });
  const config = { folder: copy, workspace: after.root, port: 0, host: IN_PROCESS };
  await (await startStudioHost({ db, store, catalog }, runJob, config)).nudge(runId);
  await until(async () => (await findRun(db, runId)).status === "done", "the run to be done");
  expect(existsSync(join(original, "out.jsonl"))).toBe(false);
  expect(readFileSync(join(copy, "out.jsonl"), "utf8")).toBe('{"item":"nut"}\n');
});

test("a result is not reused by another release, nor pinned to a node whose outputs it lacks", async () => {
  const { books, project, workspace } = await started();
  const { nodes } = await (await project(numbers("a", [1]))).run();
  const plan = planPipeline({ version: 1, name: "", nodes: [numbers("a", [1])] }, books.catalog);
  const evidence = evidenceFrom(books.store, workspace.reach("any", workspace.root, true));
  const situation = { plan, evidence, memory: { decisions: [], states: new Map(), review: true }, results: new Map() };
  const [step] = plan.steps;
  expect((await assess(step, situation)).state).toBe("fresh");
  expect((await assess(step, { ...situation, evidence: { ...evidence, release: "99.0.0" } })).state).toBe("stale");
  const swapped = { ...step, spec: catalog.get("read-file"), pinned: nodes[0].result };
  await expect(assess(swapped, situation)).rejects.toThrow("Unpin it.");
});

test("a node may be called `__proto__`, and an unknown id is not found", async () => {
  const { api, project } = await started();
  const odd = await project(numbers("__proto__", [1]), numbers("constructor", [2], "__proto__"));
  expect((await odd.run()).status).toBe("done");
  expect(Object.keys((await api.canvas.state(odd)).steps)).toEqual(["__proto__", "constructor"]);
  const [projectId, runId] = ["none", "none"];
  const calls = [
    () => api.runs.list({ projectId }),
    () => api.projects.revisions({ projectId }),
    () => api.runs.timeline({ runId }),
    () => api.runs.log({ runId, node: "a" }),
  ];
  for (const call of calls) await expect(call()).rejects.toMatchObject({ code: "NOT_FOUND" });
});
