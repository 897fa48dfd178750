import type { WorkflowInfo } from "@temporalio/workflow";

/**
 * How urgently a workflow has to continue as new, which ends the jobs that it has under way.
 * - `when-free`: at the first moment when no task is under way, which costs nothing.
 * - `soon`: it starts no more tasks, so that such a moment comes.
 * - `now`: a long job has outlasted a great many nudges. It has to start again.
 */
export type Renewal = "not-yet" | "when-free" | "soon" | "now";

// Multiples of the history at which Temporal suggests it: by default 4,096 events or 4 MB, against limits of 51,200 and 50 MB.
const SOON = 2;
const NOW = 6;

type History = Pick<WorkflowInfo, "continueAsNewSuggested" | "historyLength" | "historySize">;

/** Goes by the server's own suggestion, so that it also suits a cluster whose limits are lower. */
export function historyGauge(): (history: History) => Renewal {
  let suggestedAt: History | undefined;
  return ({ continueAsNewSuggested, historyLength, historySize }) => {
    if (!continueAsNewSuggested) return "not-yet";
    suggestedAt ??= { continueAsNewSuggested, historyLength, historySize };
    const growth = Math.max(historyLength / suggestedAt.historyLength, historySize / suggestedAt.historySize);
    if (growth >= NOW) return "now";
    return growth >= SOON ? "soon" : "when-free";
  };
}
