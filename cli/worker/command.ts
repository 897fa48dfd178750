import { randomUUID } from "node:crypto";
import { availableParallelism, hostname } from "node:os";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ComputeWorkerConfig } from "@/activities/compute-worker";
import { waitForTemporal } from "@/activities/temporal/ready";
import { messageOf, UserError } from "@/core/errors";
import { count } from "@/core/words";
import { ownCode } from "@/engine/fleet/code";
import { type Invitation, readInvitation } from "@/engine/fleet/invitation";
import { Roster } from "@/engine/fleet/roster";
import { JOBS_AT_ONCE } from "@/engine/memory-limit";
import { loadPlugIns } from "@/engine/plug-ins/load";
import { Store } from "@/engine/store";
import type { TemporalHost } from "@/engine/studio-config";
import { DEFAULT_WORKSPACE, Workspace } from "@/engine/workspace";
import { interruption } from "../processes/interruption";
import { Supervised } from "../processes/supervisor";
import { type Applicant, admit } from "./admission";

const LOOK_EVERY_MS = 1000;
const REACH_WITHIN_MS = 10_000;

export interface WorkerOptions {
  readonly store?: string;
  readonly workspace?: string;
  readonly jobs?: number;
  readonly name?: string;
}

/** Works for the studio that uses a store, through its restarts, until it is interrupted or refused. */
export async function workerCommand(options: WorkerOptions): Promise<void> {
  const workspace = new Workspace(resolve(options.workspace ?? DEFAULT_WORKSPACE));
  const store = options.store ? new Store(resolve(options.store)) : workspace.store;
  if (!(await readInvitation(store))) {
    throw new UserError(
      `No studio has used the store ${store.root}. Start the studio first, and give --store the folder "store" of its workspace.`,
    );
  }
  const applicant: Applicant = {
    code: await ownCode(await loadPlugIns(workspace.root)),
    machine: hostname(),
    workspace: workspace.root,
    address: process.env.TEMPORAL_ADDRESS,
  };
  const own = {
    id: randomUUID(),
    name: options.name ?? `${hostname()}:${process.pid}`,
    store: store.root,
    workspace: workspace.root,
    slots: options.jobs ?? Math.min(JOBS_AT_ONCE, availableParallelism()),
  };

  let isInterrupted = false;
  interruption().then(() => {
    isInterrupted = true;
  });
  let part: Supervised | undefined;
  let accepted: Invitation | undefined;
  let waitsFor: string | undefined;
  async function follow(invitation: Invitation): Promise<void> {
    accepted = undefined;
    await part?.stop();
    const host = await enter(applicant, invitation, store, own.name);
    if (!(await isServing(host))) {
      if (waitsFor !== host.address) console.error("The studio is not running. Waiting for it.");
      waitsFor = host.address;
      return;
    }
    const config: ComputeWorkerConfig = { ...own, host, code: invitation.code, payloadKey: invitation.payloadKey };
    part = new Supervised({ title: "worker", program: "compute-process" }, { SLUICE_WORKER: JSON.stringify(config) });
    await part.start();
    accepted = invitation;
    console.error(`${own.name} has joined the studio through ${host.address}, for ${count(own.slots, "job")} at once.`);
  }

  try {
    for (; !isInterrupted; await sleep(LOOK_EVERY_MS)) {
      const invitation = await readInvitation(store);
      if (invitation && !isDeepStrictEqual(invitation, accepted)) await follow(invitation);
    }
  } finally {
    await part?.stop();
  }
}

/** A refusal is also left in the roster, for those who look at the studio and not at this machine. */
async function enter(applicant: Applicant, invitation: Invitation, store: Store, name: string): Promise<TemporalHost> {
  const roster = new Roster(store);
  try {
    const host = admit(applicant, invitation);
    if (host.isCluster) await waitForTemporal(host, REACH_WITHIN_MS);
    await roster.clearRefusal(applicant.machine);
    return host;
  } catch (error) {
    const refused = { name, release: applicant.code.release, since: new Date().toISOString() };
    await roster.noteRefusal(applicant.machine, { ...refused, reason: messageOf(error) });
    throw error;
  }
}

/** The studio's own server ends with it. */
function isServing(host: TemporalHost): Promise<boolean> {
  return waitForTemporal(host, 0).then(
    () => true,
    () => false,
  );
}
