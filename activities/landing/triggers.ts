import type { Reach } from "@/core/job";
import type { Catalog } from "@/core/node";
import { planPipeline } from "@/core/plan";
import { HISTORY_TRIGGERS } from "@/core/run";
import { digestText } from "@/engine/digest";
import { rawFilesRead } from "@/engine/source-files";
import type { Db } from "@/prisma/client";
import { findRevision } from "@/prisma/projects";
import { createRun } from "@/prisma/runs";

const LIVE = { project: { deletedAt: null } };

/** Notes that a run is due, for each project that runs on arrival and reads a file of this batch. */
export async function markReaders(
  { db, catalog, workspace }: { db: Db; catalog: Catalog; workspace: string },
  batch: string,
  arrivals: ReadonlySet<string>,
): Promise<void> {
  for (const { projectId } of await db.arrivalTrigger.findMany({ where: LIVE })) {
    const revision = await findRevision(db, projectId);
    const files = revision ? await rawFilesRead(planPipeline(revision.pipeline, catalog), workspace) : [];
    if (files.some(({ latest }) => arrivals.has(latest.arrival))) {
      await db.arrivalTrigger.updateMany({ where: { projectId }, data: { dueFor: batch } });
    }
  }
}

/**
 * Starts the runs that are due. One waits while its project is at work, as it would otherwise replace that run, and
 * under a steady flow of files no run would ever reach its sinks.
 */
export async function startDueRuns(db: Db, reach: (projectId: string) => Reach): Promise<void> {
  for (const { projectId, dueFor } of await db.arrivalTrigger.findMany({ where: { ...LIVE, dueFor: { not: null } } })) {
    if ((await db.run.count({ where: { projectId, status: "running", trigger: { in: HISTORY_TRIGGERS } } })) > 0)
      continue;
    const latest = await findRevision(db, projectId);
    if (!latest) continue;
    const request = { reach: reach(projectId), review: true };
    const run = { projectId, revision: latest.number, request, trigger: "arrival", startedBy: "an arrival" } as const;
    await createRun(db, run, digestText(`${projectId} ${dueFor}`).slice(0, 16));
    await db.arrivalTrigger.updateMany({ where: { projectId, dueFor }, data: { dueFor: null } });
  }
}
