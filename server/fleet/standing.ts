import { statfs } from "node:fs/promises";
import { type JoinedWorker, Roster } from "@/engine/fleet/roster";
import { countRunsAtWork } from "@/prisma/runs";
import type { Studio } from "../studio";

/** Whether the studio can run pipelines now. */
export interface Standing {
  readonly workers: JoinedWorker[];
  readonly freeBytes: number;
  /** Why nothing can run. */
  readonly fault: string | null;
  /** The runs that have a job out which no worker is there to take. */
  readonly waitingRuns: number;
}

export async function standing({ store, db }: Pick<Studio, "store" | "db">): Promise<Standing> {
  const workers = await new Roster(store).joined();
  const { bavail, bsize } = await statfs(store.root);
  const own = workers.find(({ isStudio }) => isStudio);
  const fault =
    bavail === 0 ? "The workspace's disk is full." : own ? own.fault : "The studio's worker is not running.";
  const canCompute = workers.some((worker) => worker.slots > 0 && !worker.fault);
  const waitingRuns = fault ? await countRunsAtWork(db) : canCompute ? 0 : await countRunsAtWork(db, "compute");
  return { workers, freeBytes: bavail * bsize, fault, waitingRuns };
}
