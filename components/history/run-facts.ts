import type { Outputs } from "../api";

export type RunSummary = Outputs["runs"]["list"][number];

/** Runs are known by when they started, to the second. */
export function runName({ startedAt }: Pick<RunSummary, "startedAt">): string {
  return new Date(startedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

export function starter({ trigger, startedBy }: RunSummary): string {
  return trigger === "schedule" ? "the schedule" : startedBy;
}
