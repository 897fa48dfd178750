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
import { projectForFile } from "@/prisma/projects";
import { createRun } from "@/prisma/runs";
import { applyAnswers } from "./answers-file";
import type { RunOptions } from "./command";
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

/** Runs a valid pipeline on the in-process host, as far as it goes without people. */
export async function runFile({ pipeline, plan, file, base, workspace, pool, options }: FileRun): Promise<RunReport> {
  const db = await openWorkspace(workspace);
  const books = { db, store: workspace.store, catalog };
  try {
    const startedBy = currentPerson();
    const { projectId, revision } = await projectForFile(db, file, pipeline, startedBy);
    if (options.answers) await applyAnswers(books, projectId, options.answers);

    const request = { reach: workspace.reach(projectId, base, false), review: options.review };
    const runId = await createRun(db, { projectId, revision, request, trigger: "command", startedBy });
    const stopFollowing = followProgress(books, runId);
    const host = new InProcessHost(db, advancer(books), jobRunner(books.store, pool));
    await withLease(books.store, `command-${runId}`, () => host.drive(runId)).finally(stopFollowing);

    const report = await buildReport(books, projectId, runId, plan);
    console.error(summarise(report, options.json === true));
    await cleanUpIfDue(workspace, () => storeClaims(db));
    return report;
  } finally {
    await db.$disconnect();
  }
}
