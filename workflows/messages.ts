/** The names by which clients reach the workflows. */
export const RUN_WORKFLOW = "runPipeline";
export const SCHEDULE_WORKFLOW = "startScheduledRun";

/** Carries nothing. It only makes a run look at its records again, so a forged one does no harm. */
export const NUDGE_SIGNAL = "nudge";

export function runWorkflowId(runId: string): string {
  return `run-${runId}`;
}

/** The task queue for work that needs only the store, given the queue of the workflows and the local work. */
export function computeQueue(localQueue: string): string {
  return `${localQueue}-compute`;
}
