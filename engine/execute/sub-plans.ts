import { UserError } from "@/core/errors";
import type { Job, SubPlan, SubPlanOutcome } from "@/core/job";
import { isOutage } from "@/core/mishaps";
import type { StoredResult } from "@/core/result";
import { loadPort, loadResult } from "../results";
import type { SubPlanResult } from "../runner";
import type { Store } from "../store";
import { Suspension } from "./suspension";

/** The results of sub-plans that the host has run for this job. If any has not been run yet, the step is suspended. */
export async function subPlanResults(plans: readonly SubPlan[], job: Job, store: Store): Promise<SubPlanResult[]> {
  const digests = await Promise.all(plans.map((plan) => store.putJson(plan)));
  const outcomes = digests.flatMap((digest) => job.subPlans[digest] ?? []);
  if (outcomes.length < digests.length) {
    throw new Suspension({ batches: [], subPlans: [...new Set(digests.filter((digest) => !job.subPlans[digest]))] });
  }
  return Promise.all(outcomes.map((outcome) => readable(outcome, store)));
}

async function readable(outcome: SubPlanOutcome, store: Store): Promise<SubPlanResult> {
  // That is no fault of the sub-plan's, and a result that passed over it would stay in the cache.
  if (outcome.status === "failed" && isOutage(outcome.error)) throw new UserError(outcome.error);
  if (outcome.status === "failed") return outcome;
  const results = new Map<string, StoredResult>();
  for (const [step, digest] of Object.entries(outcome.results)) results.set(step, await loadResult(store, digest));
  return {
    status: "done",
    seconds: [...results.values()].reduce((sum, { seconds }) => sum + seconds, 0),
    volatile: [...results.values()].some(({ reusable }) => !reusable),
    async tables({ step, port }) {
      const output = results.get(step)?.outputs[port];
      if (!output) throw new Error(`The sub-plan has no output "${step}.${port}".`);
      return (await loadPort(store, output)).tables;
    },
  };
}
