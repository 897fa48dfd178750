import type { Db } from "./client";
import { type NodeRun, toNodeRun } from "./runs";

/** By node identity: the latest record of each of a project's nodes or, with `withResult`, the latest that has a result. */
export async function latestNodeRuns(db: Db, projectId: string, withResult = false): Promise<Map<string, NodeRun>> {
  // With max(), SQLite takes the other columns from the row that holds the maximum.
  const keys = await db.$queryRaw<{ runId: string; node: string }[]>`
    select NodeRun.runId, NodeRun.node, max(NodeRun.rowid) as position
    from Run join NodeRun on NodeRun.runId = Run.id
    where Run.projectId = ${projectId} and Run.trigger <> 'sub-plan' and (NodeRun.result is not null or not ${withResult})
    group by NodeRun.identity`;
  const wanted = new Set(keys.map(({ runId, node }) => `${runId} ${node}`));
  const rows = await db.nodeRun.findMany({ where: { runId: { in: [...new Set(keys.map(({ runId }) => runId))] } } });
  return new Map(
    rows.filter(({ runId, node }) => wanted.has(`${runId} ${node}`)).map((row) => [row.identity, toNodeRun(row)]),
  );
}
