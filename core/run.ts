import type { Reach } from "./job";
import type { Digest } from "./json";

export const OPEN_STATUSES = ["running", "waiting", "cancelling"] as const;
export const RUN_STATUSES = [...OPEN_STATUSES, "done", "failed", "cancelled"] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];

export function isOpen(status: RunStatus): boolean {
  return OPEN_STATUSES.some((open) => open === status);
}

export const NODE_STATUSES = [
  "pending",
  "running",
  "waiting",
  "done",
  "cached",
  "failed",
  "blocked",
  "cancelled",
] as const;

export type NodeStatus = (typeof NODE_STATUSES)[number];

/** A `preview` reads sources so that the canvas knows their columns. It stays out of the history, like a `sub-plan`. */
export type Trigger = "manual" | "schedule" | "arrival" | "preview" | "command" | "sub-plan";

/** The runs that a project's history shows. */
export const HISTORY_TRIGGERS: Trigger[] = ["manual", "schedule", "arrival"];

export interface RunRequest {
  readonly reach: Reach;
  /** Run only these nodes and what feeds them. */
  readonly upTo?: readonly string[];
  /** Run these nodes even if their results are cached. */
  readonly force?: readonly string[];
  /** Whether nodes may ask questions. */
  readonly review: boolean;
  /** For the run of a sub-plan: the `SubPlan` artifact, which takes the revision's place. */
  readonly subPlan?: Digest;
}
