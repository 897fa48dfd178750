import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { Worker } from "@temporalio/worker";
import { afterAll, beforeAll, expect, test } from "vitest";
import { relayNudges } from "@/activities/relay";
import { sealingCodec } from "@/activities/temporal/codec";
import { digestText } from "@/engine/digest";
import { findRun, nudgeRuns } from "@/prisma/runs";
import { NUDGE_SIGNAL, RUN_WORKFLOW, runWorkflowId } from "@/workflows/messages";
import { historiesOf, payloadsIn, peaksOf } from "../support/histories";
import { testHostContract } from "../support/host-contract";
import { until } from "../support/studio";
import { startTemporalServer } from "../support/temporal-server";
import { node, numbers } from "../support/toy-nodes";
import { TEST_PAYLOAD_KEY, type ToyStudio, toyStudio } from "../support/toy-studio";

const SAVED_HISTORY = join(import.meta.dirname, "fixtures/history.json");
/** The length of history at which this server suggests continuing as new. It is 4,096 by default. */
const SUGGESTED = 100;
const taskQueue = `sluice-${digestText(TEST_PAYLOAD_KEY).slice(0, 12)}`;

let server: Awaited<ReturnType<typeof startTemporalServer>>;
let studio: ToyStudio;
/** Has no key, like anyone else who finds the port. */
let stranger: Client;

beforeAll(async () => {
  const setting = `limit.historyCount.suggestContinueAsNew=${SUGGESTED}`;
  server = await startTemporalServer("default", ["--dynamic-config-value", setting]);
  const { host } = server;
  studio = await toyStudio(host);
  stranger = new Client({ connection: await Connection.connect(host) });
});

afterAll(async () => {
  await studio?.close();
  await stranger?.connection.close();
  await server?.stop();
});

testHostContract(() => studio);

function replay(history) {
  const dataConverter = { payloadCodecs: [sealingCodec(Buffer.from(TEST_PAYLOAD_KEY, "hex"))] };
  const { workflowId } = history.events[0].workflowExecutionStartedEventAttributes;
  const options = { workflowBundle: { codePath: "dist/workflows.js" }, dataConverter };
  return Worker.runReplayHistory(options, history, workflowId);
}

test("a run's history is sealed, shrugs off forgeries, and replays", async () => {
  const project = await studio.project(
    numbers("secretive", [21, 22, 24]),
    node("review", "review", "secretive"),
    node("squares", "squares", "secretive"),
    node("tune", "candidates", "review", { last: [{ type: "squares" }] }),
    node("broken", "fail", "tune"),
  );
  const { id } = await project.run();
  const handle = stranger.workflow.getHandle(runWorkflowId(taskQueue, id));
  await handle.signal(NUDGE_SIGNAL, { keep: false });
  await stranger.workflow.start(RUN_WORKFLOW, { workflowId: "forged", taskQueue, args: [id] });
  await studio.relayUntil(
    async () => (await stranger.workflow.getHandle("forged").describe()).status.name === "COMPLETED",
    "the forgery to end",
  );
  expect((await studio.api.runs.get({ runId: id })).status).toBe("waiting");

  await studio.api.inbox.finish(await project.round());
  await studio.relayUntil(async () => (await handle.describe()).status.name === "COMPLETED", "the workflow to end");
  const texts = await historiesOf(stranger, handle.workflowId);
  const payloads = texts.flatMap(payloadsIn);
  expect(payloads.length).toBeGreaterThan(20);
  expect(Buffer.concat(payloads).toString("latin1")).not.toMatch(/secretive|It broke/);
  const histories = texts.map((text) => JSON.parse(text.replace(/\d+@[\w.-]+/g, "worker")));
  for (const history of histories) await replay(history);
  if (process.env.SAVE_HISTORY) writeFileSync(SAVED_HISTORY, `${JSON.stringify(histories)}\n`);
});

// Runs that are waiting when Sluice is upgraded resume from histories like this one. If a change to the workflow breaks
// this test, put the change behind Temporal's `patched()`. SAVE_HISTORY=1 records a new one.
test("the saved history replays", async () => {
  const [history, ...continued] = JSON.parse(readFileSync(SAVED_HISTORY, "utf8"));
  for (const each of [history, ...continued]) await replay(each);

  history.events.find(
    (event) => event.activityTaskScheduledEventAttributes,
  ).activityTaskScheduledEventAttributes.activityType.name = "other";
  await expect(replay(history)).rejects.toThrow(/determinism/i);
});

test("a wide run, which is never idle, keeps its histories short and does each node once", {
  timeout: 400_000,
}, async () => {
  const fan = Array.from({ length: 80 }, (_, n) => numbers(`spoke${n}`, [n]));
  const id = await (await studio.project(...fan)).start();
  await relayNudges(studio.db, studio.host);
  await until(async () => (await findRun(studio.db, id)).endedAt, "the run to end", 300_000);
  expect((await findRun(studio.db, id)).status).toBe("done");
  expect(studio.calls.filter((call) => call.startsWith("spoke")).sort()).toEqual(fan.map((each) => each.id).sort());

  const histories = await historiesOf(stranger, runWorkflowId(taskQueue, id));
  const peaks = peaksOf(histories);
  expect(histories.length).toBeGreaterThan(1);
  expect(peaks.events).toBeLessThan(5 * SUGGESTED);
  // Sixteen jobs and a turn.
  expect(peaks.activities).toBeOneOf([16, 17]);
  expect(peaks.payloadBytes).toBeLessThan(4000);
});

test("a candidate goes on when its parent's workflow is replaced, and the new one waits for it", async () => {
  const { calls, db, open, project, relayUntil, settled, numbersOf } = studio;
  const tuned = await project(numbers("seed", [31]), node("tune", "candidates", "seed", { last: [{ type: "gate" }] }));
  const before = calls.length;
  const runId = await tuned.start();
  await relayUntil(() => calls.includes("last", before), "the candidate to start");
  const parent = stranger.workflow.getHandle(runWorkflowId(taskQueue, runId));
  await parent.terminate();
  await nudgeRuns(db, { id: runId });
  await relayUntil(
    async () =>
      (await parent.fetchHistory()).events.some((event) => event.startChildWorkflowExecutionFailedEventAttributes),
    "the new workflow to find the candidate at work",
  );
  open.add("last");
  expect((await settled(runId)).status).toBe("done");
  expect(await numbersOf(runId, "tune")).toEqual([2]);
  expect(calls.slice(before).filter((call) => call.startsWith("last"))).toEqual(["last"]);
});

test("a schedule starts runs, and stops with its project", async () => {
  const { projectId } = await studio.project(numbers("monthly", [12]));
  const { nextRuns } = await studio.api.automation.set({
    projectId,
    schedule: { cron: "30 6 1 * *", timeZone: "Europe/Oslo" },
    webhook: null,
  });
  await studio.host.keepSchedules();
  const { scheduleId } = await studio.relayUntil(
    async () => (await stranger.schedule.list()[Symbol.asyncIterator]().next()).value,
    "the schedule",
  );
  const handle = stranger.schedule.getHandle(scheduleId);
  const { info } = await stranger.workflowService.describeSchedule({ namespace: "default", scheduleId });
  expect(
    info.futureActionTimes.slice(0, 3).map(({ seconds }) => new Date(Number(seconds) * 1000).toISOString()),
  ).toEqual(nextRuns);

  await handle.trigger();
  const run = await studio.relayUntil(async () => (await studio.api.runs.list({ projectId }))[0], "a scheduled run");
  expect(await studio.settled(run.id)).toMatchObject({ trigger: "schedule", status: "done" });

  // That run also serves for the times that were missed before it.
  await handle.backfill({ start: new Date("2020-01-15"), end: new Date("2020-03-15"), overlap: "ALLOW_ALL" });
  const actions = await studio.relayUntil(async () => {
    const described = await stranger.workflowService.describeSchedule({ namespace: "default", scheduleId });
    return described.info.recentActions.length === 3 && described.info.recentActions;
  }, "the missed times");
  for (const { startWorkflowResult } of actions) {
    const started = stranger.workflow.getHandle(startWorkflowResult.workflowId);
    await studio.relayUntil(async () => (await started.describe()).status.name === "COMPLETED", "a missed time to end");
  }
  expect(await studio.api.runs.list({ projectId })).toHaveLength(1);

  await studio.api.projects.remove({ projectId });
  await studio.host.keepSchedules();
  await expect(handle.trigger()).rejects.toThrow();
});
