import { z } from "zod";
import type { Books } from "@/activities/bookkeeping/books";
import { parseAnswer } from "@/core/answers";
import { UserError } from "@/core/errors";
import { unlessMissing } from "@/engine/atomic";
import { currentPerson } from "@/engine/person";
import { loadResult } from "@/engine/results";
import { type RecordedDecision, toDecision } from "@/prisma/memory";
import { decide } from "@/prisma/precedents";
import { readJsonFile } from "./json-file";

const answersFile = z.array(z.looseObject({ question: z.string(), skip: z.boolean().optional() }));

type Asked = Pick<RecordedDecision, "kind" | "node" | "subject" | "detail" | "basis">;

/** Turns an answers file into decisions. If any answer does not fit, none is kept. */
export async function applyAnswers(books: Books, projectId: string, path: string): Promise<void> {
  const parsed = answersFile.safeParse(await readJsonFile(path, "answers file"));
  if (!parsed.success) {
    throw new UserError(`"${path}" must be a list of answers, such as [{ "question": "…", "match": true }].`);
  }
  const asked = await findQuestions(books, projectId, new Set(parsed.data.map(({ question }) => question)));
  const decisions = parsed.data.flatMap(({ question: id, skip, ...given }) => {
    const askers = asked.get(id);
    if (!askers) throw new UserError(`This pipeline has not asked a question "${id}" in this workspace.`);
    return askers.map(({ kind, node, subject, detail, basis }) => {
      const answer = parseAnswer(books.catalog, { id, kind }, skip ? null : given);
      return { question: id, kind, node, subject, detail, basis, answer, decidedBy: currentPerson() };
    });
  });
  for (const decision of decisions) await decide(books, projectId, decision);
}

/** Each wanted question as every node last asked it. Earlier runs count, so one growing file can hold all the rounds. */
async function findQuestions(
  { db, store }: Books,
  projectId: string,
  wanted: Set<string>,
): Promise<Map<string, Asked[]>> {
  const waits = await db.nodeRun.findMany({
    where: { status: "waiting", run: { projectId } },
    orderBy: { endedAt: "desc" },
    distinct: ["identity", "result"],
  });
  const found = new Map<string, Asked[]>();
  for (const { identity: node, result: digest } of waits) {
    const result = digest ? await unlessMissing(loadResult(store, digest)) : undefined;
    for (const question of result?.questions ?? []) {
      const askers = found.get(question.id) ?? [];
      if (!result || !wanted.has(question.id) || askers.some((asker) => asker.node === node)) continue;
      found.set(question.id, [...askers, { ...question, node, basis: result.recipe.inputs }]);
    }
  }
  // The result that asked may have been cleared from the cache since it was answered.
  const asked = new Set(found.keys());
  for (const { question: id, ...made } of (await db.decision.findMany({ where: { projectId } })).map(toDecision)) {
    if (wanted.has(id) && !asked.has(id)) found.set(id, [...(found.get(id) ?? []), made]);
  }
  return found;
}
