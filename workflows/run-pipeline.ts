import {
  CancellationScope,
  continueAsNew,
  defineSignal,
  executeChild,
  ParentClosePolicy,
  proxyActivities,
  rootCause,
  setHandler,
  Trigger,
  workflowInfo,
} from "@temporalio/workflow";
import type { ComputeActivities } from "@/activities/temporal/activities";
import type { JobOutcome } from "@/core/job";
import type { RunStatus } from "@/core/run";
import { type Started, schedule, type Task } from "@/core/scheduler";
import { bookkeeping } from "./bookkeeping";
import { childWorkflowId, computeQueue, NUDGE_SIGNAL } from "./messages";

/** A job reports its own failures as outcomes, so an attempt is lost only when its worker is. */
const MOST_LOST_WORKERS = 25;

/** The scheduler, hosted on Temporal. Only ids, digests and error sentences enter the history. */
export async function runPipeline(runId: string): Promise<RunStatus> {
  // A nudge can arrive while `advance` is under way, too late for it to see. So each turn starts listening before it asks.
  let nudge = new Trigger<void>();
  setHandler(defineSignal(NUDGE_SIGNAL), () => nudge.resolve());

  return schedule({
    async advance(progress) {
      const isIdle = progress.running.length === 0 && progress.reports.length === 0;
      if (isIdle && workflowInfo().continueAsNewSuggested) await continueAsNew<typeof runPipeline>(runId);
      nudge = new Trigger();
      return bookkeeping.advance(runId, progress);
    },
    start,
    nudged: async () => nudge,
    async waitForAnswers() {
      await nudge;
      return true;
    },
  });
}

function start(task: Task): Started {
  const { taskQueue, workflowId } = workflowInfo();
  if (task.kind === "sub-plan") {
    const child = executeChild(runPipeline, {
      args: [task.run],
      workflowId: childWorkflowId(workflowId, task.run),
      parentClosePolicy: ParentClosePolicy.ABANDON,
    });
    return {
      outcome: child.then(() => ({ status: "done", result: null, unchanged: false })),
      cancel: () => void bookkeeping.cancelRun(task.run),
    };
  }
  const { runJob } = proxyActivities<ComputeActivities>({
    taskQueue: task.queue === "compute" ? computeQueue(taskQueue) : taskQueue,
    startToCloseTimeout: "7 days",
    heartbeatTimeout: "10 seconds",
    retry: { maximumAttempts: MOST_LOST_WORKERS, maximumInterval: "2 seconds" },
  });
  const scope = new CancellationScope();
  const outcome = scope
    .run(() => runJob(task.job))
    .catch(
      (error): JobOutcome => ({ status: "failed", error: `No worker could finish this node: ${rootCause(error)}.` }),
    );
  return { outcome, cancel: () => scope.cancel() };
}
