import type { StoredResult } from "@/core/result";
import { unlessMissing } from "@/engine/atomic";
import { loadResult } from "@/engine/results";
import type { Studio } from "../studio";

const MOST_RESULTS = 100;

export interface EarlierResult {
  readonly result: StoredResult;
  readonly revision: number;
  readonly runId: string;
  readonly at: Date;
}

/** A node's finished results that are still in the cache, the latest first. Of those with equal outputs, one is listed. */
export async function earlierResults(
  { db, store }: Studio,
  projectId: string,
  identity: string,
): Promise<EarlierResult[]> {
  const records = await db.nodeRun.findMany({
    where: {
      identity,
      status: { in: ["done", "cached"] },
      result: { not: null },
      run: { projectId, trigger: { not: "sub-plan" } },
    },
    select: { result: true, endedAt: true, run: { select: { id: true, revision: true, startedAt: true } } },
    orderBy: { run: { startedAt: "desc" } },
    distinct: "result",
    take: MOST_RESULTS,
  });
  const distinct = new Map<string, EarlierResult>();
  for (const { result: digest, endedAt, run } of records) {
    const result = await unlessMissing(loadResult(store, digest ?? ""));
    const outputs = JSON.stringify(result?.outputs);
    if (!result || distinct.has(outputs)) continue;
    distinct.set(outputs, { result, revision: run.revision, runId: run.id, at: endedAt ?? run.startedAt });
  }
  return [...distinct.values()];
}
