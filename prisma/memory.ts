import type { Memory } from "@/core/freshness";
import type { Digest, Json } from "@/core/json";
import { type Decision, FINISH } from "@/core/question";
import { type Db, inserted } from "./client";
import type { DecisionModel } from "./generated/models";

/** Prisma allows a statement 999. */
const MOST_PARAMETERS = 900;

/** The decision that a reused one was taken from. */
export type Origin = {
  readonly projectId: string;
  /** Its name at the time or, for a project of `sluice run`, its pipeline file. */
  readonly project: string;
  readonly question: string;
  readonly decidedBy: string;
  readonly decidedAt: string;
  /** The rules that the reused answer approves. */
  readonly rules: readonly string[];
};

/** A decision with what is kept for people: what they saw, who decided, and when. */
export type RecordedDecision = Decision & {
  readonly detail: Json;
  readonly decidedBy: string;
  readonly decidedAt: Date;
  readonly reused?: Origin;
};

export type NewDecision = Omit<RecordedDecision, "decidedAt">;

export function toDecision({ projectId: _, subject, detail, answer, reused, ...row }: DecisionModel): RecordedDecision {
  const parsed = { subject: JSON.parse(subject), detail: JSON.parse(detail), answer: JSON.parse(answer) };
  return { ...row, ...parsed, reused: reused ? JSON.parse(reused) : undefined };
}

/** A decision that is made now. */
export function toRow(projectId: string, { subject, detail, answer, reused, ...decision }: NewDecision): DecisionModel {
  const json = { subject: JSON.stringify(subject), detail: JSON.stringify(detail), answer: JSON.stringify(answer) };
  return { ...decision, ...json, reused: reused ? JSON.stringify(reused) : null, projectId, decidedAt: new Date() };
}

export async function loadMemory(db: Db, projectId: string, review: boolean): Promise<Memory> {
  const decisions = await db.decision.findMany({
    where: { projectId },
    select: { question: true, kind: true, node: true, subject: true, answer: true, basis: true },
    orderBy: { decidedAt: "asc" },
  });
  const states = await db.statePointer.findMany({ where: { projectId } });
  return {
    decisions: decisions.map((row) => ({ ...row, subject: JSON.parse(row.subject), answer: JSON.parse(row.answer) })),
    states: new Map(states.map(({ node, digest }) => [node, digest])),
    review,
  };
}

/** Makes a decision, or changes it. */
export async function saveDecision(db: Db, projectId: string, decision: NewDecision): Promise<void> {
  const { node, question } = decision;
  const data = toRow(projectId, decision);
  await db.decision.upsert({
    where: { projectId_node_question: { projectId, node, question } },
    create: data,
    update: data,
  });
}

/** Takes a decision back from every node, or one would hand it to another again. Only finishing is a single node's affair. */
export async function removeDecision(db: Db, projectId: string, question: string, node?: string): Promise<void> {
  await db.decision.deleteMany({
    where: { projectId, question, NOT: node ? { kind: FINISH, node: { not: node } } : undefined },
  });
}

/** Gives a node the decisions that other nodes of the project have on these questions, and says whether there were any. */
export async function shareDecisions(db: Db, projectId: string, node: string, questions: string[]): Promise<boolean> {
  const made: DecisionModel[] = [];
  for (let start = 0; start < questions.length; start += MOST_PARAMETERS) {
    const question = { in: questions.slice(start, start + MOST_PARAMETERS) };
    made.push(...(await db.decision.findMany({ where: { projectId, question }, orderBy: { decidedAt: "desc" } })));
  }
  const own = new Set(made.filter((decision) => decision.node === node).map(({ question }) => question));
  let shared = false;
  for (const decision of made.filter(({ question }) => !own.has(question))) {
    if (await inserted(db.decision.create({ data: { ...decision, node, basis: null } }))) shared = true;
  }
  return shared;
}

/** Compare-and-swap: false if the pointer is no longer at `from`. */
export async function moveState(
  db: Db,
  projectId: string,
  node: string,
  from: Digest | null,
  to: Digest,
): Promise<boolean> {
  if (from === null) return inserted(db.statePointer.create({ data: { projectId, node, digest: to } }));
  return (
    (await db.statePointer.updateMany({ where: { projectId, node, digest: from }, data: { digest: to } })).count === 1
  );
}
