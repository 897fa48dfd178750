import { Context } from "@temporalio/activity";
import type { JobOutcome } from "@/core/job";
import type { Digest } from "@/core/json";
import { digestText } from "@/engine/digest";
import { type StudioConfig, studioReach } from "@/engine/studio-config";
import { findRevision } from "@/prisma/projects";
import { cancelRuns, createRun } from "@/prisma/runs";
import { type Advance, advancer } from "../bookkeeping/advance";
import type { Books } from "../bookkeeping/books";
import type { JobRunner } from "../compute/run-job";

/** A cancellation reaches an activity only in the reply to a heartbeat. */
export const HEARTBEAT_MS = 300;

export interface ComputeActivities {
  runJob(job: Digest): Promise<JobOutcome>;
}

export interface BookkeepingActivities {
  advance: Advance;
  cancelRun(runId: string): Promise<void>;
  /** `occasion` is the workflow's id, which Temporal ends with the time that it was due. */
  createScheduledRun(projectId: string, occasion: string): Promise<void>;
}

export function computeActivities(runJob: JobRunner): ComputeActivities {
  return { runJob: (job) => withHeartbeat(() => runJob(job, Context.current().cancellationSignal)) };
}

export function bookkeepingActivities(books: Books, config: StudioConfig): BookkeepingActivities {
  const advance = advancer(books);
  return {
    advance: (runId, progress) => withHeartbeat(() => advance(runId, progress)),
    cancelRun: (id) => cancelRuns(books.db, { id }),
    async createScheduledRun(projectId, occasion) {
      const isScheduled = await books.db.schedule.findFirst({ where: { projectId, project: { deletedAt: null } } });
      const latest = isScheduled && (await findRevision(books.db, projectId));
      if (!latest || (await hasRunSince(books, projectId, occasion))) return;
      const request = { reach: studioReach(config)(projectId), review: true };
      const run = {
        projectId,
        revision: latest.number,
        request,
        trigger: "schedule",
        startedBy: "its schedule",
      } as const;
      await createRun(books.db, run, digestText(occasion).slice(0, 16));
    },
  };
}

/** Times that were missed fall due one after another, and the run that the first gives serves for them all. */
async function hasRunSince({ db }: Books, projectId: string, occasion: string): Promise<boolean> {
  const due = occasion.match(/\d{4}-\d\d-\d\dT[\d:.]+Z$/)?.[0];
  if (!due) return false;
  return (await db.run.count({ where: { projectId, trigger: "schedule", startedAt: { gte: new Date(due) } } })) > 0;
}

async function withHeartbeat<T>(work: () => Promise<T>): Promise<T> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  return work().finally(() => clearInterval(timer));
}
