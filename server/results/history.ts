import type { StoredResult } from "@/core/result";
import { unlessMissing } from "@/engine/atomic";
import { loadResult } from "@/engine/results";
import type { Studio } from "../studio";

const MOST_RESULTS = 100;

export interface EarlierResult {
  readonly result: StoredResult;
  readonly revision: number;
  readonly runId: string;
  /** The node's path in that run. */
  readonly node: string;
  readonly at: Date;
}

/** A node's finished results that are still in the cache, the last used first. */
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
    select: { node: true, result: true, endedAt: true, run: { select: { id: true, revision: true, startedAt: true } } },
    orderBy: { run: { startedAt: "desc" } },
    distinct: "result",
    take: MOST_RESULTS,
  });
  const earlier: EarlierResult[] = [];
  for (const { node, result: digest, endedAt, run } of records) {
    const result = await unlessMissing(loadResult(store, digest ?? ""));
    if (result) earlier.push({ result, node, revision: run.revision, runId: run.id, at: endedAt ?? run.startedAt });
  }
  return earlier;
}

/** Of the results whose outputs are equal, only the first. */
export function withDistinctOutputs(results: readonly EarlierResult[]): EarlierResult[] {
  const outputs = results.map(({ result }) => JSON.stringify(result.outputs));
  return results.filter((_, place) => outputs.indexOf(outputs[place] ?? "") === place);
}
