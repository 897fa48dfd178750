import { questionKind } from "@/core/answers";
import type { Catalog } from "@/core/node";
import { type Doubt, FINISH } from "@/core/question";
import { reuser, rulingOf } from "@/core/reuse";
import { type Db, inserted } from "./client";
import {
  type NewDecision,
  type Origin,
  type RecordedDecision,
  removeDecision,
  saveDecision,
  toDecision,
  toRow,
} from "./memory";
import { findRevision } from "./projects";

type Records = { readonly db: Db; readonly catalog: Catalog };

/** Records a person's decision. A rule that it rejects is never reused again, and is withdrawn wherever it was. */
export async function decide({ db, catalog }: Records, projectId: string, decision: NewDecision): Promise<void> {
  const kind = decision.kind === FINISH ? undefined : questionKind(catalog, decision.kind);
  if (kind?.precedents) {
    const { node, question, answer } = decision;
    const before = await db.decision.findFirst({ where: { projectId, node, question } });
    const isChanged = before !== null && before.answer !== JSON.stringify(answer);
    const { approved, rejected } = rulingOf(kind, decision);
    // To overrule a reused answer is to reject it, even if the question did not show it among the choices.
    const reusedRules = (answer && before && toDecision(before).reused?.rules) || [];
    const overruled = reusedRules.some((rule) => rejected.includes(rule))
      ? []
      : reusedRules.filter((rule) => !approved.includes(rule));
    await withdraw(db, kind.kind, [...rejected, ...overruled], isChanged ? { projectId, question } : undefined);
  }
  await saveDecision(db, projectId, decision);
}

/**
 * Takes a decision back, so that its question is asked, and not answered from a precedent. What was reused from it goes
 * with it. Taking back one that was itself reused revokes its rule everywhere.
 */
export async function takeBack(
  { db, catalog }: Records,
  projectId: string,
  question: string,
  node?: string,
): Promise<void> {
  const made = (await db.decision.findMany({ where: { projectId, question } })).map(toDecision);
  const asked = [...catalog.values()].flatMap(({ asks = [] }) => asks).find(({ kind }) => kind === made[0]?.kind);
  if (asked?.precedents) {
    await object(db, [heldOpen(projectId, question)]);
    const revoked = made.flatMap(({ reused }) => reused?.rules ?? []);
    await withdraw(db, asked.kind, revoked, { projectId, question });
  }
  await removeDecision(db, projectId, question, node);
}

/** Answers those of a node's doubts that people have settled before, in any project, and gives those decisions. */
export async function reuseDecisions(
  { db, catalog }: Records,
  { projectId, node }: { projectId: string; node: string },
  doubts: readonly (Doubt & { readonly basis: string | null })[],
): Promise<NewDecision[]> {
  const objections = new Set((await db.objection.findMany()).map(({ against }) => against));
  const reusedNow: NewDecision[] = [];
  for (const kind of new Set(doubts.map((doubt) => doubt.kind))) {
    const rows = await db.decision.findMany({
      where: { kind, reused: null, project: { deletedAt: null } },
      orderBy: { decidedAt: "desc" },
    });
    const earlier = rows.map((row) => ({ ...toDecision(row), projectId: row.projectId }));
    const answerFor = reuser(questionKind(catalog, kind), earlier, objections);
    for (const doubt of doubts.filter((each) => each.kind === kind && !objections.has(heldOpen(projectId, each.id)))) {
      const found = answerFor(doubt);
      if (!found) continue;
      const { id: question, subject, detail, basis } = doubt;
      const reused = await originOf(db, found.origin, found.rules);
      const decidedBy = `${reused.decidedBy} (reused)`;
      const decision = { question, kind, node, subject, detail, basis, answer: found.answer, decidedBy, reused };
      // A person may have answered meanwhile, and then has the last word.
      if (await inserted(db.decision.create({ data: toRow(projectId, decision) }))) reusedNow.push(decision);
    }
  }
  return reusedNow;
}

async function originOf(
  db: Db,
  { projectId, question, decidedBy, decidedAt }: RecordedDecision & { projectId: string },
  rules: readonly string[],
): Promise<Origin> {
  const { file = null } = (await db.project.findFirst({ where: { id: projectId } })) ?? {};
  const project = file ?? (await findRevision(db, projectId))?.pipeline.name ?? "";
  return { projectId, project, question, decidedBy, decidedAt: decidedAt.toISOString(), rules };
}

/** Objects to some rules, and removes the reused decisions that rest on them or on `origin`. */
async function withdraw(
  db: Db,
  kind: string,
  rules: readonly string[],
  origin?: Pick<Origin, "projectId" | "question">,
): Promise<void> {
  if (rules.length === 0 && !origin) return;
  await object(db, rules);
  for (const row of await db.decision.findMany({ where: { kind, reused: { not: null } } })) {
    const { reused } = toDecision(row);
    const isFromOrigin = reused?.projectId === origin?.projectId && reused?.question === origin?.question;
    if (!isFromOrigin && !reused?.rules.some((rule) => rules.includes(rule))) continue;
    const { projectId, node, question } = row;
    await db.decision.deleteMany({ where: { projectId, node, question, reused: row.reused } });
  }
}

async function object(db: Db, rules: readonly string[]): Promise<void> {
  for (const against of rules) await db.objection.upsert({ where: { against }, create: { against }, update: {} });
}

function heldOpen(projectId: string, question: string): string {
  return `${projectId} ${question}`;
}
