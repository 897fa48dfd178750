import { statfs } from "node:fs/promises";
import { type JoinedWorker, Roster } from "@/engine/fleet/roster";
import type { Workspace } from "@/engine/workspace";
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

export async function standing({ workspace, db }: Pick<Studio, "workspace" | "db">): Promise<Standing> {
  const workers = await new Roster(workspace.store).joined();
  const freeBytes = await freeBytesAt(workspace.store.root);
  const own = workers.find(({ isStudio }) => isStudio);
  const fault = (await diskFault(workspace, freeBytes)) ?? (own ? own.fault : "The studio's worker is not running.");
  const canCompute = workers.some((worker) => worker.slots > 0 && !worker.fault);
  const waitingRuns = fault ? await countRunsAtWork(db) : canCompute ? 0 : await countRunsAtWork(db, "compute");
  return { workers, freeBytes, fault, waitingRuns };
}

/** A store that is shared with workers lies on another disk than the database. */
async function diskFault({ root }: Workspace, freeInStore: number): Promise<string | undefined> {
  if ((await freeBytesAt(root)) === 0) return "The workspace's disk is full.";
  return freeInStore === 0 ? "The store's disk is full." : undefined;
}

async function freeBytesAt(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}
