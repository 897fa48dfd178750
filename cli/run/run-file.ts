import { advancer } from "@/activities/bookkeeping/advance";
import type { ProcessPool } from "@/activities/compute/process-pool";
import { jobRunner } from "@/activities/compute/run-job";
import { InProcessHost } from "@/activities/in-process-host";
import { openWorkspace } from "@/activities/open-workspace";
import type { Pipeline } from "@/core/pipeline";
import type { Plan } from "@/core/plan";
import { cleanUpIfDue } from "@/engine/cache/policy";
import { withLease } from "@/engine/lease";
import { currentPerson } from "@/engine/person";
import type { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import { storeClaims } from "@/prisma/claims";
import { newId, projectForFile } from "@/prisma/projects";
import { createRun } from "@/prisma/runs";
import { EXIT } from "../exit";
import { applyAnswers } from "./answers-file";
import type { RunOptions } from "./command";
import { cancelAbandonedRuns, commandLease, driveUntilInterrupted } from "./interruption";
import { followProgress } from "./progress";
import { buildReport, type RunReport, summarise } from "./report";

interface FileRun {
  readonly pipeline: Pipeline;
  readonly plan: Plan;
  /** The pipeline file, relative to the workspace, so that the two can move together. */
  readonly file: string;
  readonly base: string;
  readonly workspace: Workspace;
  readonly pool: ProcessPool;
  readonly options: RunOptions;
}

/** Runs a valid pipeline on the in-process host, as far as it goes without people, and gives the exit status. */
export async function runFile({ pipeline, plan, file, base, workspace, pool, options }: FileRun): Promise<number> {
  const db = await openWorkspace(workspace);
  const books = { db, store: workspace.store, catalog };
  try {
    const startedBy = currentPerson();
    const { projectId, revision } = await projectForFile(db, file, pipeline, startedBy);
    if (options.answers) await applyAnswers(books, projectId, options.answers);

    const request = { reach: workspace.reach(projectId, base, false), review: options.review };
    const host = new InProcessHost(db, advancer(books), jobRunner(books.store, pool));
    await cancelAbandonedRuns(books, host);
    const runId = newId();
    const exitStatus = await withLease(books.store, commandLease(runId), async () => {
      await createRun(db, { projectId, revision, request, trigger: "command", startedBy }, runId);
      const stopFollowing = followProgress(books, runId);
      const interrupted = await driveUntilInterrupted(books, host, runId).finally(stopFollowing);
      if (interrupted) console.error("Interrupted. Run again to resume: finished nodes are kept.");
      return interrupted ?? printReport(await buildReport(books, projectId, runId, plan), options);
    });
    if (exitStatus <= EXIT.waiting) await cleanUpIfDue(workspace, () => storeClaims(db));
    return exitStatus;
  } finally {
    await db.$disconnect();
  }
}

function printReport(report: RunReport, { json = false }: RunOptions): number {
  console.error(summarise(report, json));
  if (json) console.log(JSON.stringify(report));
  return EXIT[report.status];
}
