import { UserError } from "@/core/errors";
import type { Pipeline } from "@/core/pipeline";
import { type Plan, planPipeline, type Step } from "@/core/plan";
import type { StoredResult } from "@/core/result";
import { unlessMissing } from "@/engine/atomic";
import { loadResult, tablesOn } from "@/engine/results";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import { diffPorts, type TableDiff } from "@/engine/table-diff";
import { findRun, type NodeRun, nodeRuns, type Run } from "@/prisma/runs";
import { revisionOf } from "./project";
import type { Studio } from "./studio";
import { found } from "./trpc";

export interface NodeRecord extends Omit<NodeRun, "result"> {
  /** Missing for a node that could not be planned. */
  readonly step?: Step;
  /** Missing if the node gave none, or it has been cleared from the cache. */
  readonly result?: StoredResult;
  readonly isCleared: boolean;
}

/** All that is kept of a run. */
export interface RunRecord extends Run {
  readonly pipeline: Pipeline;
  readonly plan: Plan;
  /** By identity, each after those that feed it. */
  readonly nodes: ReadonlyMap<string, NodeRecord>;
}

export async function loadRunRecord(studio: Studio, runId: string): Promise<RunRecord> {
  const run = found(await findRun(studio.db, runId), "run");
  const { pipeline } = await revisionOf(studio, run.projectId, run.revision);
  const plan = planPipeline(pipeline, studio.catalog);
  const { steps } = plan;
  const place = new Map(steps.map(({ id }, index) => [id, index]));
  const placeOf = ({ node }: NodeRun): number => place.get(node) ?? steps.length;
  const nodes = new Map<string, NodeRecord>();
  for (const record of (await nodeRuns(studio.db, runId)).sort((a, b) => placeOf(a) - placeOf(b))) {
    const result = record.result ? await unlessMissing(loadResult(studio.store, record.result)) : undefined;
    nodes.set(record.identity, {
      ...record,
      step: steps[placeOf(record)],
      result,
      isCleared: !!record.result && !result,
    });
  }
  return { ...run, pipeline, plan, nodes };
}

/** The run that counts as before, then the other. */
export async function loadRunsToCompare(
  studio: Studio,
  { runId, against }: { runId: string; against: string },
): Promise<[RunRecord, RunRecord]> {
  const [before, after] = [await loadRunRecord(studio, against), await loadRunRecord(studio, runId)];
  if (before.projectId !== after.projectId) throw new UserError("Only runs of one project can be compared.");
  return [before, after];
}

/** How the rows on one port differ between two results. */
export async function diffOutput(
  store: Store,
  before: StoredResult,
  after: StoredResult,
  port: string,
): Promise<TableDiff[]> {
  const [was, is] = [await tablesOn(store, before, port), await tablesOn(store, after, port)];
  return withDatabase(store, (session) => diffPorts(session, was, is));
}

/** The outputs that fed a node in a run, in the order of its inputs. */
export function feedsOf(run: RunRecord, { step }: NodeRecord): { feeder: NodeRecord; port: string }[] {
  const wires = Object.keys(step?.spec.inputs ?? {}).flatMap((input) => step?.inputs[input] ?? []);
  return wires.flatMap(({ step: id, port }) => {
    const feeder = [...run.nodes.values()].find(({ node }) => node === id);
    return feeder ? { feeder, port } : [];
  });
}
