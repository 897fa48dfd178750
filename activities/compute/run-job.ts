import type { Job, JobOutcome } from "@/core/job";
import type { Digest } from "@/core/json";
import { digestJson } from "@/engine/digest";
import { withLease } from "@/engine/lease";
import type { Store } from "@/engine/store";
import type { ProcessPool } from "./process-pool";

export type JobRunner = (job: Digest, signal: AbortSignal) => Promise<JobOutcome>;

/** Does jobs under a lease on their cache key: a second run that wants the same result waits, and then finds it cached. */
export function jobRunner(store: Store, pool: Pick<ProcessPool, "run">): JobRunner {
  return async (digest, signal) => {
    const { recipe, batch } = await store.getJson<Job>(digest);
    return withLease(store, digestJson(batch ? [recipe.code, batch] : recipe), () => pool.run(digest, signal), signal);
  };
}
