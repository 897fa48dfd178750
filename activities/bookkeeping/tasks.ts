import { isWithin } from "@/core/flat-node";
import type { Ingredients } from "@/core/freshness";
import type { Job, Needs, SubPlanOutcome } from "@/core/job";
import type { Digest } from "@/core/json";
import { CANCELLED } from "@/core/mishaps";
import type { Plan, Step } from "@/core/plan";
import type { Task } from "@/core/scheduler";
import { digestJson } from "@/engine/digest";
import { createRun, nodeRuns, type Run, toRun } from "@/prisma/runs";
import type { Books } from "./books";
import type { RunPlan } from "./run-plan";

/** A task before it has been given its id. */
export type Work = { [Kind in Task["kind"]]: Omit<Extract<Task, { kind: Kind }>, "id"> }[Task["kind"]];

export function isForced(run: Run, step: Step): boolean {
  return run.request.force?.some((node) => isWithin(step.id, node)) ?? false;
}

/** The job that runs a step. */
export async function stepWork(
  books: Books,
  run: Run,
  { plan, whole }: RunPlan,
  step: Step,
  ingredients: Ingredients,
  resumed: boolean,
): Promise<Work> {
  const { recipe, settings, inputs, decisions } = ingredients;
  return jobWork(books, {
    run: run.id,
    project: run.projectId,
    step: { id: step.id, name: step.name, type: step.spec.type, settings, search: step.search },
    seed: plan.seed,
    recipe,
    inputs,
    decisions,
    force: isForced(run, step),
    outside: step.spec.role && {
      reach: run.request.reach,
      ...(step.spec.role === "sink" ? neighboursOf(step, whole) : { sources: [] }),
    },
    subPlans: resumed ? await subPlanOutcomes(books, run, step) : {},
  });
}

/** What a sink must not overwrite. */
function neighboursOf(sink: Step, { steps }: Plan): Omit<NonNullable<Job["outside"]>, "reach"> {
  return {
    sources: steps.flatMap(({ spec, settings }) => spec.reads?.(settings) ?? []),
    peers: steps.filter(({ spec, name }) => spec === sink.spec && name !== sink.name).map(({ name }) => name),
  };
}

/** The batches of parts and the sub-plans that a suspended job is waiting for. */
export async function neededWork(books: Books, run: Run, step: Step, job: Digest, needs: Digest): Promise<Work[]> {
  const suspended = await books.store.getJson<Job>(job);
  const { batches, subPlans } = await books.store.getJson<Needs>(needs);
  const work: Work[] = [];
  for (const batch of batches) work.push(await jobWork(books, { ...suspended, decisions: [], batch }));
  for (const subPlan of subPlans) {
    const { projectId, revision, startedBy } = run;
    const request = { reach: run.request.reach, review: false, subPlan };
    const id = subPlanPrefix(run, step) + subPlan.slice(0, 16);
    await createRun(books.db, { projectId, revision, startedBy, request, trigger: "sub-plan" }, id);
    work.push({ kind: "sub-plan", run: id });
  }
  return work;
}

async function jobWork({ store }: Books, job: Job): Promise<Work> {
  return { kind: "job", job: await store.putJson(job), queue: job.outside ? "local" : "compute" };
}

/** The id of a sub-plan's run follows from its parent, so a turn that is repeated after a crash starts no second one. */
function subPlanPrefix(run: Run, step: Step): string {
  return `${digestJson([run.id, step.id]).slice(0, 16)}-`;
}

async function subPlanOutcomes({ db }: Books, run: Run, step: Step): Promise<Record<Digest, SubPlanOutcome>> {
  const rows = await db.run.findMany({
    where: {
      projectId: run.projectId,
      id: { startsWith: subPlanPrefix(run, step) },
      status: { in: ["done", "failed", "cancelled"] },
    },
  });
  const outcomes: Record<Digest, SubPlanOutcome> = {};
  for (const child of rows.map(toRun)) {
    const nodes = await nodeRuns(db, child.id);
    const errors = nodes.flatMap(({ node, error }) => (error ? `${node}: ${error}` : []));
    outcomes[child.request.subPlan ?? ""] =
      child.status === "done"
        ? { status: "done", results: Object.fromEntries(nodes.map(({ node, result }) => [node, result ?? ""])) }
        : { status: "failed", error: errors.join(" ") || CANCELLED };
  }
  return outcomes;
}
