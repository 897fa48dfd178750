import { setTimeout as sleep } from "node:timers/promises";
import type { Job, JobOutcome, PartBatch } from "@/core/job";
import { count } from "@/core/words";
import { digestJson } from "../digest";
import { cachedResult } from "../results";
import type { Runner } from "../runner";
import { withDatabase } from "../session";
import { StepLog } from "../step-log";
import type { Store } from "../store";
import { explain, isPassing } from "./faults";
import { PartCache } from "./parts";
import { type Execution, runStep } from "./step";
import { Suspension } from "./suspension";

const RETRY_DELAYS_MS = [500, 2000, 5000];

/** Does a job and commits its cache entry, so that a crash straight afterwards loses nothing. Throws only if aborted. */
export async function executeJob(job: Job, runner: Runner, store: Store, signal: AbortSignal): Promise<JobOutcome> {
  const log = new StepLog(store, job.run, job.step.id);
  const execution: Execution = {
    job,
    runner,
    store,
    log,
    withBench: (use) =>
      withDatabase(
        store,
        (session) =>
          use({
            ...session,
            signal,
            log: (message) => log.write("info", message),
            progress: (message, share) => log.progress(message, share),
          }),
        signal,
      ),
  };
  for (let attempt = 0; ; attempt++) {
    try {
      return await (job.batch ? executeBatch(job.batch, execution) : executeStep(execution));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Suspension) return { status: "suspended", needs: await store.putJson(error.needs) };
      const delay = RETRY_DELAYS_MS[attempt];
      if (delay === undefined || !isPassing(error)) return { status: "failed", error: explain(error, store) };
      log.write("warning", `${explain(error, store)} Trying again.`);
      await sleep(delay, undefined, { signal });
    }
  }
}

async function executeStep(execution: Execution): Promise<JobOutcome> {
  const { job, runner, store, log } = execution;
  const known = job.force ? undefined : await cachedResult(store, job.recipe);
  if (known) return { status: "done", result: known.digest, unchanged: true };

  log.write("start", `Started ${runner.spec.title.toLowerCase()}.`);
  const { result, unchanged } = await runStep(execution);
  const digest = await store.putJson(result);
  if (result.reusable) {
    // The next run starts from the new state, and has nothing to do either.
    if (result.state) await store.remember(digestJson({ ...job.recipe, state: result.state }), digest);
    await store.remember(digestJson(job.recipe), digest);
  }
  for (const [port, { rows, tables }] of Object.entries(result.outputs)) {
    log.write("info", `Output "${port}": ${count(rows, "row")}${tables === 1 ? "" : ` in ${count(tables, "table")}`}.`);
  }
  return { status: "done", result: digest, unchanged };
}

async function executeBatch({ part: name, calls }: PartBatch, execution: Execution): Promise<JobOutcome> {
  const part = execution.runner.parts?.find((candidate) => candidate.name === name);
  if (!part) throw new Error(`The runner does not list its part "${name}".`);
  await execution.withBench((bench) => new PartCache(execution.job, execution.store).results(part, calls, bench));
  return { status: "done", result: null, unchanged: false };
}
