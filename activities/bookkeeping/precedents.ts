import type { Step } from "@/core/plan";
import type { Doubt } from "@/core/question";
import type { StoredResult } from "@/core/result";
import { unlessMissing } from "@/engine/atomic";
import { StepLog } from "@/engine/step-log";
import { inWords } from "@/nodes/wording";
import type { NewDecision } from "@/prisma/memory";
import { reuseDecisions } from "@/prisma/precedents";
import type { Run } from "@/prisma/runs";
import type { Books } from "./books";

/** Settles what a result is unsure of as people have before, and says so in the step's log. */
export async function followPrecedents(
  books: Books,
  run: Run,
  step: Step,
  { questions, doubts, recipe }: StoredResult,
): Promise<NewDecision[]> {
  const reusable = (step.spec.asks ?? []).filter(({ precedents }) => precedents).map(({ kind }) => kind);
  const unasked = doubts ? await unlessMissing(books.store.getJson<Doubt[]>(doubts)) : undefined;
  // A question that is spared uses up the budget as an answered one does. Otherwise a lesser one would take its place.
  const open = [
    ...questions.map((question) => ({ ...question, basis: recipe.inputs })),
    ...(unasked ?? []).map((doubt) => ({ ...doubt, basis: null })),
  ].filter(({ kind }) => reusable.includes(kind));
  if (open.length === 0) return [];

  const decisions = await reuseDecisions(books, { projectId: run.projectId, node: step.identity }, open);
  const log = new StepLog(books.store, run.id, step.id);
  for (const decision of decisions) {
    const { about, verdict } = inWords(decision);
    const { decidedBy, project } = decision.reused ?? {};
    log.write("info", `Reused an answer that ${decidedBy} gave in "${project}". ${about}: ${verdict}.`);
  }
  return decisions;
}
