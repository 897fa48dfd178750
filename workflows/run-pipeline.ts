import { WorkflowExecutionAlreadyStartedError } from "@temporalio/common";
import {
  CancellationScope,
  continueAsNew,
  defineSignal,
  executeChild,
  ParentClosePolicy,
  proxyActivities,
  rootCause,
  setHandler,
  sleep,
  Trigger,
  workflowInfo,
} from "@temporalio/workflow";
import type { ComputeActivities } from "@/activities/temporal/activities";
import type { JobOutcome } from "@/core/job";
import { NO_WORKER } from "@/core/mishaps";
import { isOpen, type RunStatus } from "@/core/run";
import { type Started, schedule, type Task } from "@/core/scheduler";
import { bookkeeping } from "./bookkeeping";
import { historyGauge } from "./history-gauge";
import { childWorkflowId, computeQueue, NUDGE_SIGNAL } from "./messages";

/** A job reports its own failures as outcomes, so an attempt is lost only when its worker is. */
const MOST_LOST_WORKERS = 25;
const LONGEST_PAUSE_MS = 60_000;

/** The scheduler, hosted on Temporal. Only ids, digests and error sentences enter the history. */
export async function runPipeline(runId: string): Promise<RunStatus> {
  // A nudge can arrive while `advance` is under way, too late for it to see. So each turn starts listening before it asks.
  let nudge = new Trigger<void>();
  setHandler(defineSignal(NUDGE_SIGNAL), () => nudge.resolve());
  const gauge = historyGauge();

  return schedule({
    async advance(progress) {
      nudge = new Trigger();
      const turn = await bookkeeping.advance(runId, progress);
      const renewal = gauge(workflowInfo());
      if (!isOpen(turn.status) || renewal === "not-yet") return turn;
      // All that has ended is recorded by now, so the next workflow is told to start the same tasks.
      if (progress.running.length === 0 || renewal === "now") await continueAsNew<typeof runPipeline>(runId);
      return renewal === "soon" ? { ...turn, start: [] } : turn;
    },
    start,
    nudged: async () => nudge,
    async waitForAnswers() {
      await nudge;
      return true;
    },
  });
}

/** A child outlives its parent's workflow. The next one cannot wait for it, and tries to start it until it has ended. */
async function runChild(runId: string): Promise<JobOutcome> {
  const workflowId = childWorkflowId(workflowInfo().workflowId, runId);
  for (let pause = 1000; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      await executeChild(runPipeline, { args: [runId], workflowId, parentClosePolicy: ParentClosePolicy.ABANDON });
      return { status: "done", result: null, unchanged: false };
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      await sleep(pause);
    }
  }
}

function start(task: Task): Started {
  if (task.kind === "sub-plan")
    return { outcome: runChild(task.run), cancel: () => void bookkeeping.cancelRun(task.run) };
  const { taskQueue } = workflowInfo();
  const { runJob } = proxyActivities<ComputeActivities>({
    taskQueue: task.queue === "compute" ? computeQueue(taskQueue) : taskQueue,
    startToCloseTimeout: "7 days",
    heartbeatTimeout: "10 seconds",
    retry: { maximumAttempts: MOST_LOST_WORKERS, maximumInterval: "2 seconds" },
  });
  const scope = new CancellationScope();
  const outcome = scope
    .run(() => runJob(task.job))
    .catch((error): JobOutcome => ({ status: "failed", error: `${NO_WORKER}: ${rootCause(error)}.` }));
  return { outcome, cancel: () => scope.cancel() };
}
