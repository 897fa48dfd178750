import { isDeepStrictEqual } from "node:util";
import { plainMessageOf } from "@/core/errors";
import type { Job } from "@/core/job";
import { type StudioConfig, studioReach } from "@/engine/studio-config";
import { advancer } from "./bookkeeping/advance";
import type { Books } from "./bookkeeping/books";
import type { JobRunner } from "./compute/run-job";
import { InProcessHost } from "./in-process-host";

const RETRY_MS = 2000;

/** What the studio's worker needs of a host. */
export interface StudioHost {
  /** Starts a run, or tells it that there is news. */
  nudge(runId: string): Promise<void>;
  keepSchedules?(): Promise<void>;
  /** Throws while no work can reach the studio. */
  check?(): Promise<void>;
  stop?(): Promise<void>;
}

export async function startStudioHost(given: Books, runAnyJob: JobRunner, config: StudioConfig): Promise<StudioHost> {
  const books: Required<Books> = { ...given, reach: studioReach(config) };
  const runJob = keptInReach(books, runAnyJob);
  if (config.host.kind === "temporal") {
    return (await import("./temporal/host")).startTemporalHost(books, runJob, config, config.host);
  }
  const host = new InProcessHost(books.db, advancer(books), runJob);
  let isStopped = false;
  // The retry is not recorded, as a turn mostly fails because the database cannot be written.
  async function nudge(id: string, lastFault = ""): Promise<void> {
    if (isStopped) return;
    host.drive(id).catch((error: unknown) => {
      const fault = plainMessageOf(error);
      if (fault !== lastFault) console.error(`Run ${id} is held up: ${fault}`);
      setTimeout(nudge, RETRY_MS, id, fault);
    });
  }
  return {
    nudge,
    async stop() {
      isStopped = true;
    },
  };
}

/** A job that was made before the folder was moved or copied ends with no result, so its step is handed out afresh. */
function keptInReach({ store, reach }: Required<Books>, runJob: JobRunner): JobRunner {
  return async (digest, signal) => {
    const { outside, project } = await store.getJson<Job>(digest);
    const hasMoved = outside && !isDeepStrictEqual(outside.reach, reach(project));
    return hasMoved ? { status: "done", result: null, unchanged: false } : runJob(digest, signal);
  };
}
