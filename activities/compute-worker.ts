import { isDeepStrictEqual } from "node:util";
import type { Job } from "@/core/job";
import { count } from "@/core/words";
import { type Code, type Invitation, readInvitation } from "@/engine/fleet/invitation";
import { StepLog } from "@/engine/step-log";
import { Store } from "@/engine/store";
import type { TemporalHost } from "@/engine/studio-config";
import { Presence } from "./compute/presence";
import { ProcessPool } from "./compute/process-pool";
import { type JobRunner, jobRunner } from "./compute/run-job";
import { TemporalLink } from "./temporal/link";

/** Temporal writes each heartbeat of each job to its database, so a fleet's are rarer than the studio's own. */
const HEARTBEAT_MS = 2000;

/** What `sluice worker` tells the process that it starts. */
export interface ComputeWorkerConfig extends Pick<Invitation, "code" | "payloadKey"> {
  readonly id: string;
  readonly name: string;
  readonly store: string;
  /** The folder whose `config.json` names the plug-ins. Nothing else in it is used. */
  readonly workspace: string;
  readonly slots: number;
  readonly host: TemporalHost;
}

/** Does a studio's compute jobs, with nothing but its store. Gives the function that stops it. */
export async function startComputeWorker(config: ComputeWorkerConfig): Promise<() => Promise<void>> {
  const { id, name, slots, code } = config;
  const store = new Store(config.store);
  const pool = new ProcessPool({ store, root: config.workspace }, slots);
  pool.warmUp();
  const link = await TemporalLink.open(config.host, config.payloadKey);
  const presence = new Presence(store, id, { name, release: code.release, isStudio: false, slots });
  const runJob = presence.counting(signed(store, name, jobRunner(store, pool)));
  await link.pollForCompute(whileInvited(store, code, runJob), slots, HEARTBEAT_MS);
  const leave = await presence.announce(() => link.check());
  return async () => void (await Promise.all([leave(), link.stop()]));
}

/** A studio that was upgraded can send a job before this worker has noticed. Temporal then offers it to another. */
function whileInvited(store: Store, code: Code, runJob: JobRunner): JobRunner {
  return async (digest, signal) => {
    if (isDeepStrictEqual((await readInvitation(store))?.code, code)) return runJob(digest, signal);
    throw new Error("the studio's version or plug-ins have changed");
  };
}

/** Says in a node's log where its work was done. */
function signed(store: Store, worker: string, runJob: JobRunner): JobRunner {
  return async (digest, signal) => {
    const outcome = await runJob(digest, signal);
    const { run, step, batch } = await store.getJson<Job>(digest);
    const what = batch ? `${count(batch.calls.length, "part")} ran` : "Ran";
    new StepLog(store, run, step.id).write("info", `${what} on the worker ${worker}.`);
    return outcome;
  };
}
