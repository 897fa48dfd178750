import type { Job, SubPlan, SubPlanOutcome } from "@/core/job";
import { parseLink } from "@/core/pipeline";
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
  return outcomes.map((outcome) => readable(outcome, store));
}

function readable(outcome: SubPlanOutcome, store: Store): SubPlanResult {
  if (outcome.status === "failed") return outcome;
  return {
    status: "done",
    async tables(link) {
      const { node, port } = parseLink(link);
      const digest = outcome.results[node];
      const outputs = digest ? (await loadResult(store, digest)).outputs : {};
      const output = port ? outputs[port] : Object.values(outputs)[0];
      if (!output) throw new Error(`The sub-plan has no output "${link}".`);
      return (await loadPort(store, output)).tables;
    },
  };
}
