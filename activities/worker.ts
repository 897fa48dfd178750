import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { cleanUpIfDue } from "@/engine/cache/policy";
import { ownCode } from "@/engine/fleet/code";
import { invite } from "@/engine/fleet/invitation";
import { JOBS_AT_ONCE } from "@/engine/memory-limit";
import { workspaceSecret } from "@/engine/secrets";
import { type StudioConfig, studioOrigin, studioReach } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import { recordsIn } from "@/prisma/claims";
import { connect } from "@/prisma/client";
import { keepReserve } from "@/prisma/reserve";
import { nudgeRuns, openRuns } from "@/prisma/runs";
import { Presence } from "./compute/presence";
import { ProcessPool } from "./compute/process-pool";
import { jobRunner } from "./compute/run-job";
import { Landing } from "./landing/landing";
import { adoptPlugIns } from "./plug-ins";
import { relayNudges } from "./relay";
import { repeat } from "./repeat";
import { startStudioHost } from "./studio-host";
import { callWebhooks } from "./webhooks";

/** Starts everything that the studio does in the background, and gives the function that stops it. */
export async function startWorker(config: StudioConfig): Promise<() => Promise<void>> {
  const workspace = new Workspace(config.workspace);
  const { store, databaseFile } = workspace;
  const code = await ownCode(await adoptPlugIns(workspace.root));
  const payloadKey = await workspaceSecret(workspace, "payload-key");
  // A full disk must not keep the studio from starting: that is where its cache is emptied.
  await invite(store, { code, host: config.host, machine: hostname(), payloadKey }).catch(console.error);
  const db = connect(databaseFile);
  const slots = config.jobs ?? JOBS_AT_ONCE;
  const pool = new ProcessPool(workspace, slots || JOBS_AT_ONCE);
  pool.warmUp();
  const presence = new Presence(store, "studio", { name: hostname(), release: code.release, isStudio: true, slots });
  const runJob = presence.counting(jobRunner(store, pool));
  const host = await startStudioHost({ db, store, catalog }, runJob, config);
  // Picks up what was under way, also if it was on the other host or on a Temporal server that is gone.
  await nudgeRuns(db);

  const leave = await presence.announce(async () => host.check?.());
  const stopped = new AbortController();
  repeat(100, stopped.signal, () => relayNudges(db, host));
  repeat(1000, stopped.signal, async () => host.keepSchedules?.());
  repeat(1000, stopped.signal, () => callWebhooks(db, studioOrigin(config)));
  const landing = new Landing({ db, store, catalog, reach: studioReach(config) }, runJob, stopped.signal);
  // A source that is busy with a large file holds up no other.
  repeat(1000, stopped.signal, () => Promise.race([landing.turn(), sleep(5000)]));
  repeat(60_000, stopped.signal, () => keepReserve(databaseFile));
  repeat(600_000, stopped.signal, () => landing.sweep());
  repeat(2000, stopped.signal, async () => {
    const isIdle = (await openRuns(db)).every(({ status }) => status === "waiting");
    if (isIdle) await cleanUpIfDue(workspace, recordsIn(db));
  });

  return async () => {
    stopped.abort();
    await Promise.all([leave(), host.stop?.()]);
  };
}
