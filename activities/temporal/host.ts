import { Client } from "@temporalio/client";
import {
  DefaultLogger,
  makeTelemetryFilterString,
  NativeConnection,
  Runtime,
  Worker,
  type WorkerOptions,
} from "@temporalio/worker";
import { digestText } from "@/engine/digest";
import { installedFile } from "@/engine/installation";
import { workspaceSecret } from "@/engine/secrets";
import type { HostConfig, StudioConfig } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { computeQueue, NUDGE_SIGNAL, RUN_WORKFLOW, runWorkflowId } from "@/workflows/messages";
import type { Books } from "../bookkeeping/books";
import { JOBS_AT_ONCE } from "../compute/process-pool";
import type { JobRunner } from "../compute/run-job";
import type { StudioHost } from "../studio-host";
import { bookkeepingActivities, computeActivities, HEARTBEAT_MS } from "./activities";
import { sealingCodec } from "./codec";
import { scheduleKeeper } from "./schedules";

const STOP_GRACE_MS = 100;

/** Starts this workspace's Temporal workers: one beside the database, and one for compute. */
export async function startTemporalHost(
  books: Books,
  runJob: JobRunner,
  config: StudioConfig,
  { address, namespace }: Extract<HostConfig, { kind: "temporal" }>,
): Promise<StudioHost> {
  Runtime.install({
    logger: new DefaultLogger("ERROR"),
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: "ERROR", other: "ERROR" }), forward: {} },
    },
    shutdownSignals: [],
  });
  const key = await workspaceSecret(new Workspace(config.workspace), "payload-key");
  // Workspaces that share a Temporal server keep to queues of their own.
  const taskQueue = `sluice-${digestText(key).slice(0, 12)}`;
  const connection = await NativeConnection.connect({ address });
  const shared = { connection, namespace, dataConverter: { payloadCodecs: [sealingCodec(Buffer.from(key, "hex"))] } };
  const client = new Client(shared);

  const workerOptions = {
    ...shared,
    maxHeartbeatThrottleInterval: HEARTBEAT_MS,
    shutdownGraceTime: STOP_GRACE_MS,
  } satisfies Partial<WorkerOptions>;
  const compute = computeActivities(runJob);
  const workers = [
    await Worker.create({
      ...workerOptions,
      taskQueue,
      activities: { ...compute, ...bookkeepingActivities(books, config) },
      workflowBundle: { codePath: installedFile("dist/workflows.js") },
      stickyQueueScheduleToStartTimeout: "2 seconds",
      maxCachedWorkflows: 50,
    }),
    await Worker.create({
      ...workerOptions,
      taskQueue: computeQueue(taskQueue),
      activities: compute,
      maxConcurrentActivityTaskExecutions: JOBS_AT_ONCE,
    }),
  ];
  const ended = Promise.all(workers.map((worker) => worker.run()));

  return {
    async nudge(runId) {
      await client.workflow.signalWithStart(RUN_WORKFLOW, {
        workflowId: runWorkflowId(runId),
        taskQueue,
        args: [runId],
        signal: NUDGE_SIGNAL,
      });
    },
    keepSchedules: scheduleKeeper(books.db, client, taskQueue),
    async stop() {
      for (const worker of workers) worker.shutdown();
      await ended;
    },
  };
}
