import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@/engine/store";
import { TestWorker } from "../worker";

const WORKERS = 2;
const LOOK_EVERY_MS = 20;
const LIE_IN_WAIT_MS = 500;

export interface Killing {
  killEveryMs: number;
  /**
   * With it, each kill waits for a job to land in. Endless kills wait only briefly, or the last job of all would be
   * caught at every attempt.
   */
  mostKills?: number;
}

/** Keeps two workers on a store. Again and again it kills the older outright, at work if it can, and starts another. */
export async function startKiller(store: Store, { killEveryMs, mostKills = Number.POSITIVE_INFINITY }: Killing) {
  const hire = () => TestWorker.start(store.root, { args: ["--jobs", "1"] });
  const workers = await Promise.all(Array.from({ length: WORKERS }, hire));
  const ended = new AbortController();
  const killed = { workers: 0, pids: [] as number[] };

  /** Waits until one of these processes has a scratch folder, as a job does, and holds it there. */
  async function catchAtWork(pids: readonly number[]) {
    const folder = store.folder("scratch");
    const deadline = Date.now() + (Number.isFinite(mostKills) ? Number.POSITIVE_INFINITY : LIE_IN_WAIT_MS);
    for (; !ended.signal.aborted; await sleep(LOOK_EVERY_MS)) {
      if (Date.now() > deadline) return true;
      const owners = existsSync(folder) ? readdirSync(folder).map((name) => Number.parseInt(name, 10)) : [];
      const busy = pids.find((pid) => owners.includes(pid));
      if (busy) return process.kill(busy, "SIGSTOP");
    }
    return false;
  }

  async function killInTurn() {
    for (let victim = workers[0]; victim && killed.workers < mostKills; victim = workers[0]) {
      const pids = victim.descendants().map(({ pid }) => pid);
      if (!(await catchAtWork(pids))) return;
      await workers.shift()?.kill();
      killed.workers++;
      killed.pids.push(...pids);
      // On a busy machine the pace slows, or no worker would live to finish a job.
      const [replacement] = await Promise.all([hire(), sleep(killEveryMs)]);
      workers.push(replacement);
    }
  }

  const killing = killInTurn();
  // A failure is thrown by `stop`.
  killing.catch(() => {});
  return {
    killed,
    async stop() {
      ended.abort();
      await killing.finally(() => Promise.all(workers.map((worker) => worker.stop())));
    },
  };
}
