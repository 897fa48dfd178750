import type { JobOutcome } from "@/core/job";
import type { Digest } from "@/core/json";

/** What passes between a pool and one of its job processes. */
export type JobOrder = { readonly kind: "run"; readonly job: Digest } | { readonly kind: "abort" };

/** The outcome is null when the job was aborted. */
export type JobReply = { readonly outcome: JobOutcome | null; readonly residentBytes: number };
