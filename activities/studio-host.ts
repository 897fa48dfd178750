import type { StudioConfig } from "@/engine/studio-config";
import { nudgeRuns } from "@/prisma/runs";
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
  stop?(): Promise<void>;
}

export async function startStudioHost(books: Books, runJob: JobRunner, config: StudioConfig): Promise<StudioHost> {
  if (config.host.kind === "temporal") {
    return (await import("./temporal/host")).startTemporalHost(books, runJob, config, config.host);
  }
  const host = new InProcessHost(books.db, advancer(books), runJob);
  return {
    async nudge(id) {
      host.drive(id).catch((error: unknown) => {
        console.error(error);
        setTimeout(() => nudgeRuns(books.db, { id }), RETRY_MS);
      });
    },
  };
}
