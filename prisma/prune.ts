import { UNDONE } from "@/core/database-write";
import type { Digest } from "@/core/json";
import { OPEN_STATUSES, type Trigger } from "@/core/run";
import type { Db } from "./client";
import { STUDIO_TRIGGERS } from "./runs";

const DAY_MS = 86_400_000;

/** How long a run that no history lists can still be asked for by its id. */
const KEPT_MS: Partial<Record<Trigger, number>> = { preview: DAY_MS, "sub-plan": DAY_MS, command: 30 * DAY_MS };

/** Short statements let other writers have their turn. */
const RUNS_A_STATEMENT = 200;

type IsStored = (result: Digest) => Promise<boolean>;

/** Deletes the old runs that nothing shows or needs, with their nodes' records and their timelines. */
export async function pruneRuns(db: Db, isStored: IsStored): Promise<void> {
  const OR = Object.entries(KEPT_MS).map(([trigger, ms]) => ({
    trigger,
    startedAt: { lt: new Date(Date.now() - ms) },
  }));
  const old = await db.run.findMany({ where: { OR }, select: { id: true } });
  if (old.length === 0) return;
  const kept = new Set([...(await stillAtWork(db)), ...(await latestRuns(db)), ...(await stillShown(db, isStored))]);
  const unwanted = old.map(({ id }) => id).filter((id) => !kept.has(id));
  while (unwanted.length > 0) await db.run.deleteMany({ where: { id: { in: unwanted.splice(0, RUNS_A_STATEMENT) } } });
}

/** The runs that can go on, and the sub-plans that they may have started. A command's run never does once it waits. */
async function stillAtWork(db: Db): Promise<string[]> {
  const open = await db.run.findMany({
    where: {
      status: { in: [...OPEN_STATUSES] },
      OR: [{ trigger: { in: STUDIO_TRIGGERS } }, { trigger: "command", status: { not: "waiting" } }],
    },
  });
  const ids = open.map(({ id }) => id);
  for (const { projectId, startedAt } of open) {
    const where = { projectId, trigger: "sub-plan", startedAt: { gte: startedAt } };
    for (const { id } of await db.run.findMany({ where, select: { id: true } })) ids.push(id);
  }
  return ids;
}

// With max(), SQLite takes the other columns from the row that holds the maximum.

async function latestRuns(db: Db): Promise<string[]> {
  const latest = await db.$queryRaw<{ id: string }[]>`
    select id from (select id, max(rowid) from Run where trigger <> 'sub-plan' group by projectId, trigger)`;
  return latest.map(({ id }) => id);
}

/**
 * The runs that hold a node's latest attempt, its latest result, or the last use of an earlier result that can still be
 * opened; and those in which a write to a database was undone, which only their timelines say.
 */
async function stillShown(db: Db, isStored: IsStored): Promise<string[]> {
  const lastUses = await db.$queryRaw<{ runId: string; result: string | null; age: bigint }[]>`
    select runId, result, row_number() over (
      partition by projectId, trigger, identity, result is null order by position desc) as age
    from (
      select runId, result, projectId, trigger, identity, max(NodeRun.rowid) as position
      from Run join NodeRun on NodeRun.runId = Run.id
      where trigger in ('preview', 'command')
      group by projectId, trigger, identity, result, NodeRun.status in ('done', 'cached'))`;
  const ids = (await db.event.findMany({ where: { kind: UNDONE } })).map(({ runId }) => runId);
  for (const { runId, result, age } of lastUses)
    if (Number(age) === 1 || (result && (await isStored(result)))) ids.push(runId);
  return ids;
}
