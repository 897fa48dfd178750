import { installedFile } from "@/engine/installation";
import { JOBS_AT_ONCE } from "@/engine/memory-limit";
import { workspaceSecret } from "@/engine/secrets";
import type { StudioConfig, TemporalHost } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { NUDGE_SIGNAL, RUN_WORKFLOW, runWorkflowId } from "@/workflows/messages";
import type { Books } from "../bookkeeping/books";
import type { JobRunner } from "../compute/run-job";
import type { StudioHost } from "../studio-host";
import { bookkeepingActivities, computeActivities } from "./activities";
import { TemporalLink } from "./link";
import { scheduleKeeper } from "./schedules";

/** Starts this workspace's Temporal workers: one beside the database and, unless that is left to others, one for compute. */
export async function startTemporalHost(
  books: Books,
  runJob: JobRunner,
  config: StudioConfig,
  host: TemporalHost,
): Promise<StudioHost> {
  const link = await TemporalLink.open(host, await workspaceSecret(new Workspace(config.workspace), "payload-key"));
  const { client, localQueue: taskQueue } = link;
  await link.poll({
    taskQueue,
    activities: { ...computeActivities(runJob), ...bookkeepingActivities(books, config) },
    workflowBundle: { codePath: installedFile("dist/workflows.js") },
    stickyQueueScheduleToStartTimeout: "2 seconds",
    maxCachedWorkflows: 50,
  });
  if (config.jobs !== 0) await link.pollForCompute(runJob, config.jobs ?? JOBS_AT_ONCE);

  return {
    async nudge(runId) {
      await client.workflow.signalWithStart(RUN_WORKFLOW, {
        workflowId: runWorkflowId(taskQueue, runId),
        taskQueue,
        args: [runId],
        signal: NUDGE_SIGNAL,
      });
    },
    keepSchedules: scheduleKeeper(books.db, client, taskQueue),
    check: () => link.check(),
    stop: () => link.stop(),
  };
}
