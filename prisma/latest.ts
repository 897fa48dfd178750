import type { Db } from "./client";
import type { NodeRunModel } from "./generated/models";
import { type NodeRun, toNodeRun } from "./runs";

/** By node identity: the latest record of each of a project's nodes or, with `withResult`, the latest that has a result. */
export async function latestNodeRuns(db: Db, projectId: string, withResult = false): Promise<Map<string, NodeRun>> {
  // With max(), SQLite takes the other columns from the row that holds the maximum.
  const rows = await db.$queryRaw<(NodeRunModel & { position: bigint })[]>`
    select NodeRun.*, max(NodeRun.rowid) as position
    from Run join NodeRun on NodeRun.runId = Run.id
    where Run.projectId = ${projectId} and Run.trigger <> 'sub-plan' and (NodeRun.result is not null or not ${withResult})
    group by NodeRun.identity`;
  return new Map(
    rows.map(({ position: _, ...row }) => [row.identity, toNodeRun({ ...row, turns: Number(row.turns) })]),
  );
}
