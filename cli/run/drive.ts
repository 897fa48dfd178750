import { advancer } from "@/activities/bookkeeping/advance";
import type { Books } from "@/activities/bookkeeping/books";
import type { ProcessPool } from "@/activities/compute/process-pool";
import { jobRunner } from "@/activities/compute/run-job";
import { InProcessHost } from "@/activities/in-process-host";
import { openWorkspace } from "@/activities/open-workspace";
import type { Pipeline } from "@/core/pipeline";
import { cleanUpIfDue } from "@/engine/cache/policy";
import { withLease } from "@/engine/lease";
import { currentPerson } from "@/engine/person";
import type { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import { recordsIn } from "@/prisma/claims";
import { newId, projectForFile } from "@/prisma/projects";
import { createRun } from "@/prisma/runs";
import { EXIT } from "../exit";
import { cancelAbandonedRuns, commandLease, driveUntilInterrupted } from "./interruption";
import { followProgress } from "./progress";

export interface InProject {
  readonly books: Books;
  readonly projectId: string;
}

export interface CommandRun {
  readonly pipeline: Pipeline;
  /** What the project is filed under: its pipeline file, relative to the workspace, so that the two can move together. */
  readonly file: string;
  readonly base: string;
  readonly workspace: Workspace;
  readonly pool: ProcessPool;
  readonly review: boolean;
  /** Leaves out the timeline, so that only nodes that take a while say how far they are. */
  readonly quiet?: boolean;
  prepare?(project: InProject): Promise<void>;
  /** Gives the exit status. Clean-up keeps away from the run's results until it has. */
  conclude(run: InProject & { readonly runId: string }): Promise<number>;
}

/** Runs a valid pipeline on the in-process host, as far as it goes without people, and gives the exit status. */
export async function drive(command: CommandRun): Promise<number> {
  const { pipeline, file, base, workspace, pool, review, quiet } = command;
  const db = await openWorkspace(workspace);
  const books = { db, store: workspace.store, catalog };
  try {
    const startedBy = currentPerson();
    const { projectId, revision } = await projectForFile(db, file, pipeline, startedBy);
    await command.prepare?.({ books, projectId });

    const request = { reach: workspace.reach(projectId, base, false), review };
    const host = new InProcessHost(db, advancer(books), jobRunner(books.store, pool));
    await cancelAbandonedRuns(books, host);
    const runId = newId();
    const exitStatus = await withLease(books.store, commandLease(runId), async () => {
      await createRun(db, { projectId, revision, request, trigger: "command", startedBy }, runId);
      const stopFollowing = followProgress(books, runId, { timeline: !quiet });
      const interrupted = await driveUntilInterrupted(books, host, runId).finally(stopFollowing);
      if (interrupted) console.error("Interrupted. Run again to resume: finished nodes are kept.");
      return interrupted ?? command.conclude({ books, projectId, runId });
    });
    if (exitStatus <= EXIT.waiting) await cleanUpIfDue(workspace, recordsIn(db));
    return exitStatus;
  } finally {
    await db.$disconnect();
  }
}
