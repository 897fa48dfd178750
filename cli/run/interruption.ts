import { constants } from "node:os";
import type { Books } from "@/activities/bookkeeping/books";
import type { InProcessHost } from "@/activities/in-process-host";
import { isHeld } from "@/engine/lease";
import { cancelRuns } from "@/prisma/runs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Held from before a run is recorded until its command lets go of it. */
export function commandLease(runId: string): string {
  return `command-${runId}`;
}

/** Drives a run, and cancels it on Ctrl-C. Gives the exit status that a shell expects, if it was interrupted. */
export async function driveUntilInterrupted(
  { db }: Books,
  host: InProcessHost,
  runId: string,
): Promise<number | undefined> {
  let exitStatus: number | undefined;
  let cancelled: Promise<unknown> | undefined;
  // Once it has stopped listening, a second Ctrl-C ends the process outright.
  function stopListening(): void {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  function interrupt(signal: NodeJS.Signals): void {
    stopListening();
    exitStatus = 128 + constants.signals[signal];
    cancelled = cancelRuns(db, { id: runId }).then(() => host.drive(runId));
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  await host.drive(runId).finally(stopListening);
  await cancelled;
  return exitStatus;
}

/** Closes the runs of commands that were killed outright. */
export async function cancelAbandonedRuns({ db, store }: Books, host: InProcessHost): Promise<void> {
  const unfinished = { trigger: "command", status: { in: ["running", "cancelling"] } };
  for (const { id } of await db.run.findMany({ where: unfinished, select: { id: true } })) {
    if (await isHeld(store, commandLease(id))) continue;
    // Its command may have ended it, or left it waiting, since the list was read.
    const { count } = await db.run.updateMany({ where: { id, ...unfinished }, data: { status: "cancelling" } });
    if (count > 0) await host.drive(id);
  }
}
