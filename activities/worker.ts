import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/core/errors";
import { cleanUpIfDue } from "@/engine/cache/policy";
import type { StudioConfig } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import { storeClaims } from "@/prisma/claims";
import { connect } from "@/prisma/client";
import { nudgeRuns, openRuns } from "@/prisma/runs";
import { ProcessPool } from "./compute/process-pool";
import { jobRunner } from "./compute/run-job";
import { adoptPlugIns } from "./plug-ins";
import { relayNudges } from "./relay";
import { startStudioHost } from "./studio-host";
import { callWebhooks } from "./webhooks";

/** Starts everything that the studio does in the background, and gives the function that stops it. */
export async function startWorker(config: StudioConfig): Promise<() => Promise<void>> {
  const workspace = new Workspace(config.workspace);
  const { store, databaseFile } = workspace;
  await adoptPlugIns(workspace.root);
  const db = connect(databaseFile);
  const pool = new ProcessPool(store);
  pool.warmUp();
  const host = await startStudioHost({ db, store, catalog }, jobRunner(store, pool), config);
  // Picks up what was under way, also if it was on the other host or on a Temporal server that is gone.
  await nudgeRuns(db);

  const stopped = new AbortController();
  repeat(100, stopped.signal, () => relayNudges(db, host));
  repeat(1000, stopped.signal, async () => host.keepSchedules?.());
  repeat(1000, stopped.signal, () => callWebhooks(db, config.port));
  repeat(2000, stopped.signal, async () => {
    const isIdle = (await openRuns(db)).every(({ status }) => status === "waiting");
    if (isIdle) await cleanUpIfDue(workspace, () => storeClaims(db));
  });

  return async () => {
    stopped.abort();
    await host.stop?.();
  };
}

/** A chore that fails is reported once, and tried again. */
async function repeat(everyMs: number, signal: AbortSignal, chore: () => Promise<void>): Promise<void> {
  let lastFault = "";
  while (!signal.aborted) {
    const fault = await chore().then(() => "", messageOf);
    if (fault && fault !== lastFault && !signal.aborted) console.error(`Worker: ${fault}`);
    lastFault = fault;
    await sleep(everyMs);
  }
}
