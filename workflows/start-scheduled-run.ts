import { workflowInfo } from "@temporalio/workflow";
import { bookkeeping } from "./bookkeeping";

/** Started by a project's schedule. It records a run, which is then picked up like any other. */
export async function startScheduledRun(projectId: string): Promise<void> {
  await bookkeeping.createScheduledRun(projectId, workflowInfo().workflowId);
}
