/** The names by which clients reach the workflows. */
export const RUN_WORKFLOW = "runPipeline";
export const SCHEDULE_WORKFLOW = "startScheduledRun";

/** Carries nothing. It only makes a run look at its records again, so a forged one does no harm. */
export const NUDGE_SIGNAL = "nudge";

/** A restored workspace has the same run ids as its original, but a queue of its own. */
export function runWorkflowId(localQueue: string, runId: string): string {
  return `${localQueue}-run-${runId}`;
}

/** The same, from the id of the parent's workflow: a replay knows that, but is given a queue of another name. */
export function childWorkflowId(parentWorkflowId: string, runId: string): string {
  return parentWorkflowId.replace(/(?<=-run-).*/, runId);
}

/** The task queue for work that needs only the store, given the queue of the workflows and the local work. */
export function computeQueue(localQueue: string): string {
  return `${localQueue}-compute`;
}
