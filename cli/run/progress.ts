import { setTimeout as sleep } from "node:timers/promises";
import type { Books } from "@/activities/bookkeeping/books";
import { StepLog } from "@/engine/step-log";
import { printable } from "../text-table";

const POLL_MS = 300;
/** A node that is still at work says how far it is this often. */
const UPDATE_EVERY_MS = 2000;

/** Prints a run's timeline on standard error as it happens. Gives the function that prints the rest and stops. */
export function followProgress(
  { db, store }: Books,
  runId: string,
  { timeline }: { timeline: boolean },
): () => Promise<void> {
  const stopped = new AbortController();
  let lastEvent = 0;
  let lastUpdate = Date.now();

  async function printEvents(): Promise<void> {
    for (const event of await db.event.findMany({ where: { runId, id: { gt: lastEvent } }, orderBy: { id: "asc" } })) {
      lastEvent = event.id;
      if (timeline && event.node) console.error(printable(`${event.node}: ${event.message}`));
    }
  }

  async function printUpdates(): Promise<void> {
    lastUpdate = Date.now();
    for (const { node, startedAt } of await db.nodeRun.findMany({ where: { runId, status: "running" } })) {
      const seconds = Math.round((Date.now() - Number(startedAt)) / 1000);
      const line = (await new StepLog(store, runId, node).read()).findLast(({ level }) => level === "progress");
      const share = line?.share === undefined ? "" : ` ${Math.round(line.share * 100)}%`;
      if (seconds * 1000 >= UPDATE_EVERY_MS)
        console.error(printable(`${node}: ${line?.message ?? "Working"}${share} (${seconds} s)`));
    }
  }

  const following = (async (): Promise<void> => {
    while (!stopped.signal.aborted) {
      await sleep(POLL_MS, undefined, { signal: stopped.signal }).catch(() => {});
      await printEvents();
      if (Date.now() - lastUpdate >= UPDATE_EVERY_MS) await printUpdates();
    }
  })();

  return async () => {
    stopped.abort();
    await following;
    await printEvents();
  };
}
