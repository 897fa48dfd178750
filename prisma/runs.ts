import type { Digest } from "@/core/json";
import {
  HISTORY_TRIGGERS,
  type NodeStatus,
  OPEN_STATUSES,
  type RunRequest,
  type RunStatus,
  type Trigger,
} from "@/core/run";
import type { Queue, Task } from "@/core/scheduler";
import { type Db, inserted } from "./client";
import type { NodeRunModel, RunModel } from "./generated/models";
import { newId } from "./projects";

export type Run = Omit<RunModel, "request" | "status" | "trigger"> & {
  readonly request: RunRequest;
  readonly status: RunStatus;
  readonly trigger: Trigger;
};

export type NodeRun = Omit<NodeRunModel, "status" | "tasks" | "result"> & {
  readonly status: NodeStatus;
  readonly result: Digest | null;
  readonly tasks: readonly Task[];
};

/** The runs that the studio's host drives. `sluice run` drives its own, and a sub-plan is driven by its parent. */
export const STUDIO_TRIGGERS: Trigger[] = [...HISTORY_TRIGGERS, "preview"];

const OPEN_IN_STUDIO = { status: { in: [...OPEN_STATUSES] }, trigger: { in: STUDIO_TRIGGERS } };

export function toRun(row: RunModel): Run {
  return { ...row, request: JSON.parse(row.request), status: row.status as RunStatus, trigger: row.trigger as Trigger };
}

export function toNodeRun(row: NodeRunModel): NodeRun {
  return { ...row, status: row.status as NodeStatus, tasks: JSON.parse(row.tasks) };
}

/** Records a run; the studio's host picks it up from here. Creating the same id twice makes one run. */
export async function createRun(
  db: Db,
  run: Pick<Run, "projectId" | "revision" | "request" | "trigger" | "startedBy">,
  id = newId(),
  /** Nodes that start out waiting on the questions of these results. */
  waiting: readonly Pick<NodeRun, "node" | "identity" | "result">[] = [],
): Promise<string> {
  const whole = run.request.upTo === undefined && STUDIO_TRIGGERS.includes(run.trigger);
  const nudges = STUDIO_TRIGGERS.includes(run.trigger) ? 1 : 0;
  const create = waiting.map((node) => ({ ...node, status: "waiting", tasks: "[]", turns: 0, endedAt: new Date() }));
  const nodes = create.length > 0 ? { create } : undefined;
  const data = { ...run, id, whole, nudges, nodes, request: JSON.stringify(run.request), status: "running" };
  if ((await inserted(db.run.create({ data }))) && whole) await nudgeRuns(db, { projectId: run.projectId });
  return id;
}

export async function findRun(db: Db, id: string): Promise<Run | undefined> {
  const row = await db.run.findUnique({ where: { id } });
  return row ? toRun(row) : undefined;
}

export async function openRuns(db: Db, projectId?: string): Promise<Run[]> {
  return (await db.run.findMany({ where: { ...OPEN_IN_STUDIO, projectId }, orderBy: { startedAt: "asc" } })).map(toRun);
}

/** How many of the studio's runs are under way or, given a queue, have a job out on it. A sub-plan counts for its project. */
export async function countRunsAtWork(db: Db, queue?: Queue): Promise<number> {
  const where = { status: "running", trigger: { in: STUDIO_TRIGGERS } };
  if (!queue) return db.run.count({ where });
  const hasJob = { nodes: { some: { status: "running", tasks: { contains: `"queue":"${queue}"` } } } };
  const inSubPlan = { project: { runs: { some: { status: "running", trigger: "sub-plan", ...hasJob } } } };
  return db.run.count({ where: { ...where, OR: [hasJob, inSubPlan] } });
}

/** Has the host look at open runs again: one, those of a project, or all. */
export async function nudgeRuns(db: Db, where: { id?: string; projectId?: string } = {}): Promise<void> {
  await db.run.updateMany({ where: { ...where, ...OPEN_IN_STUDIO }, data: { nudges: { increment: 1 } } });
}

export async function cancelRuns(db: Db, where: { id: string } | { projectId: string }): Promise<void> {
  await db.run.updateMany({
    where: { ...where, status: { in: [...OPEN_STATUSES] } },
    data: { status: "cancelling", nudges: { increment: 1 } },
  });
}

/** Whether a later run of the whole pipeline has taken this one's place. */
export async function isSuperseded(db: Db, { projectId, startedAt, trigger }: Run): Promise<boolean> {
  if (!STUDIO_TRIGGERS.includes(trigger)) return false;
  return (await db.run.count({ where: { projectId, whole: true, startedAt: { gt: startedAt } } })) > 0;
}

export async function nodeRuns(db: Db, runId: string): Promise<NodeRun[]> {
  return (await db.nodeRun.findMany({ where: { runId } })).map(toNodeRun);
}

export async function saveNodeRun(db: Db, nodeRun: NodeRun): Promise<void> {
  const data = { ...nodeRun, tasks: JSON.stringify(nodeRun.tasks) };
  await db.nodeRun.upsert({
    where: { runId_node: { runId: data.runId, node: data.node } },
    create: data,
    update: data,
  });
}

/** From the start of the node's work to its end. Null if it has not ended, or was found in the cache. */
export function secondsTaken({ startedAt, endedAt, status }: NodeRun): number | null {
  return startedAt && endedAt && status !== "running" ? (Number(endedAt) - Number(startedAt)) / 1000 : null;
}
