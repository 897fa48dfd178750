import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@/engine/store";
import { TestWorker } from "../worker";

const WORKERS = 2;
const LOOK_EVERY_MS = 20;

export interface Killing {
  killEveryMs: number;
  mostKills?: number;
}

/** Keeps two workers on a store. Again and again it kills the older outright, in the middle of a job, and starts another. */
export async function startKiller(store: Store, { killEveryMs, mostKills = Number.POSITIVE_INFINITY }: Killing) {
  const hire = () => TestWorker.start(store.root, { args: ["--jobs", "1"] });
  const workers = await Promise.all(Array.from({ length: WORKERS }, hire));
  const ended = new AbortController();
  const killed = { workers: 0, pids: [] as number[] };

  /** Waits until one of these processes has a scratch folder, as a job does, and holds it there. */
  async function catchAtWork(pids: readonly number[]) {
    const folder = store.folder("scratch");
    for (; !ended.signal.aborted; await sleep(LOOK_EVERY_MS)) {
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
