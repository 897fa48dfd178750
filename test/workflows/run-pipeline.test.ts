import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/lib/proto-utils";
import { Worker } from "@temporalio/worker";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sealingCodec } from "@/activities/temporal/codec";
import { digestText } from "@/engine/digest";
import { NUDGE_SIGNAL, RUN_WORKFLOW, runWorkflowId } from "@/workflows/messages";
import { testHostContract } from "../support/host-contract";
import { startTemporalServer } from "../support/temporal-server";
import { node, numbers } from "../support/toy-nodes";
import { TEST_PAYLOAD_KEY, type ToyStudio, toyStudio } from "../support/toy-studio";

const SAVED_HISTORY = join(import.meta.dirname, "fixtures/history.json");
const taskQueue = `sluice-${digestText(TEST_PAYLOAD_KEY).slice(0, 12)}`;

let server: Awaited<ReturnType<typeof startTemporalServer>>;
let studio: ToyStudio;
/** Has no key, like anyone else who finds the port. */
let stranger: Client;

beforeAll(async () => {
  server = await startTemporalServer();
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
  const text = historyToJSON(await handle.fetchHistory());
  const payloads = [...text.matchAll(/"data": "([^"]+)"/g)].map(([, data]) =>
    Buffer.from(data, "base64").toString("latin1"),
  );
  expect(payloads.length).toBeGreaterThan(20);
  expect(payloads.join()).not.toMatch(/secretive|It broke/);
  await replay(JSON.parse(text));
  if (process.env.SAVE_HISTORY)
    writeFileSync(SAVED_HISTORY, `${JSON.stringify(JSON.parse(text.replace(/\d+@[\w.-]+/g, "worker")))}\n`);
});

// Runs that are waiting when Sluice is upgraded resume from histories like this one. If a change to the workflow breaks
// this test, put the change behind Temporal's `patched()`. SAVE_HISTORY=1 records a new one.
test("the saved history replays", async () => {
  const history = JSON.parse(readFileSync(SAVED_HISTORY, "utf8"));
  await replay(history);

  history.events.find(
    (event) => event.activityTaskScheduledEventAttributes,
  ).activityTaskScheduledEventAttributes.activityType.name = "other";
  await expect(replay(history)).rejects.toThrow(/determinism/i);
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
