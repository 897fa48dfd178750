import { z } from "zod";
import { type FlatNode, identityOf } from "@/core/flat-node";
import type { PortValue } from "@/core/gather";
import type { SubPlan } from "@/core/job";
import { type Catalog, defineNode } from "@/core/node";
import { type Plan, planNodes, planPipeline } from "@/core/plan";
import type { Decision } from "@/core/question";
import type { StepResult } from "@/core/result";
import type { Table } from "@/core/table";
import { savePort } from "@/engine/results";
import type { Store } from "@/engine/store";
import { findRevision } from "@/prisma/projects";
import type { Run } from "@/prisma/runs";
import type { Books } from "./books";
import { lastingFault } from "./faults";

export interface RunPlan {
  readonly plan: Plan;
  /** The plan of the whole pipeline, of which the run may cover only a part. */
  readonly whole: Plan;
  /** A sub-plan brings its own, and sees none of the project's. */
  readonly decisions?: readonly Decision[];
}

/** A run that cannot be planned at all gets a plan with that as its problem, so that it ends. */
export function planRun(books: Books, run: Run): Promise<RunPlan> {
  return planRevisionOrSubPlan(books, run).catch((error: unknown) => {
    const problems = [{ message: lastingFault(error, books.store) }];
    const plan = { steps: [], byId: new Map(), problems, identities: new Set<string>(), seed: 0 };
    return { plan, whole: plan };
  });
}

async function planRevisionOrSubPlan(
  { db, store, catalog }: Books,
  { projectId, revision, request }: Run,
): Promise<RunPlan> {
  if (request.subPlan) {
    const subPlan = await store.getJson<SubPlan>(request.subPlan);
    const plan = await planSubPlan(subPlan, catalog, store);
    return { plan, whole: plan, decisions: subPlan.decisions };
  }
  const found = await findRevision(db, projectId, revision);
  if (!found) throw new Error(`Project ${projectId} has no revision ${revision}.`);
  const whole = planPipeline(found.pipeline, catalog);
  return { plan: request.upTo ? planPipeline(found.pipeline, catalog, request.upTo) : whole, whole };
}

/** Stands for tables that were handed to a sub-plan. It is always pinned, so it has no runner. */
const given = defineNode({
  type: "given",
  title: "Given",
  family: "read",
  summary: "Tables handed to a sub-plan.",
  version: 1,
  inputs: {},
  outputs: { tables: { kind: "tables", description: "The tables." } },
  settings: z.strictObject({}),
});

async function planSubPlan({ nodes, given: inputs, seed }: SubPlan, catalog: Catalog, store: Store): Promise<Plan> {
  const sources: FlatNode[] = [];
  for (const [path, { label, ...value }] of Object.entries(inputs)) {
    // Named as the node that it stands for, so that what it feeds has the same recipe as outside the sub-plan.
    const node = { id: label, type: given.type, pinned: await store.putJson(await resultHolding(value, store)) };
    sources.push({ path, node, config: {}, inputs: {} });
  }
  // A candidate must leave no trace outside the store, so sinks are not in its catalog.
  const specs = [...catalog].filter(([, spec]) => spec.role !== "sink");
  const planned = planNodes([...sources, ...nodes], new Map([...specs, [given.type, given]]));
  return { ...planned, identities: new Set(nodes.map(identityOf)), seed };
}

async function resultHolding({ collection, tables }: PortValue<Table>, store: Store): Promise<StepResult> {
  return {
    recipe: { code: given.type, settings: "", inputs: "", files: "", decisions: "", questionsLeft: 0, state: null },
    outputs: { tables: await savePort(store, { collection, tables }) },
    warnings: [],
    report: null,
    questions: [],
    state: null,
    receipts: [],
    reusable: true,
    seconds: 0,
  };
}
