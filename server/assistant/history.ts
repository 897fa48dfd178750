import type { Wire } from "@/core/flat-node";
import type { PortValue } from "@/core/gather";
import type { Pipeline } from "@/core/pipeline";
import { type Plan, planPipeline } from "@/core/plan";
import type { Table } from "@/core/table";
import { unlessMissing } from "@/engine/atomic";
import { loadPort, loadResult } from "@/engine/results";
import { latestNodeRuns } from "@/prisma/latest";
import { findRevision } from "@/prisma/projects";
import type { Studio } from "../studio";

const MOST_PROJECTS = 30;

/** Another project of the workspace, as it stands now. */
export interface Past {
  readonly projectId: string;
  readonly pipeline: Pipeline;
  readonly plan: Plan;
  /** What an output last gave, if that is still known. */
  gave(wire: Wire): Promise<PortValue<Table> | undefined>;
}

/** The projects that were last run to their end, the latest first. Pipeline files count too, but not built-in pipelines. */
export async function loadHistory({ db, store, catalog }: Studio, except: string): Promise<Past[]> {
  const finished = await db.run.groupBy({
    by: ["projectId"],
    where: {
      status: "done",
      trigger: { notIn: ["preview", "sub-plan"] },
      project: { id: { not: except }, deletedAt: null, OR: [{ file: null }, { file: { endsWith: ".json" } }] },
    },
    orderBy: { _max: { startedAt: "desc" } },
    take: MOST_PROJECTS,
  });
  const history: Past[] = [];
  for (const { projectId } of finished) {
    const { pipeline } = (await findRevision(db, projectId)) ?? {};
    if (!pipeline) continue;
    const plan = planPipeline(pipeline, catalog);
    let records: ReturnType<typeof latestNodeRuns> | undefined;
    const gave: Past["gave"] = async ({ step, port }) => {
      records ??= latestNodeRuns(db, projectId, true);
      const digest = (await records).get(plan.steps.find(({ id }) => id === step)?.identity ?? "")?.result;
      const output = digest && (await unlessMissing(loadResult(store, digest)))?.outputs[port];
      return output ? unlessMissing(loadPort(store, output)) : undefined;
    };
    history.push({ projectId, pipeline, plan, gave });
  }
  return history;
}
