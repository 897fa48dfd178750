import { finishing, openQuestions } from "@/core/answers";
import { feeders } from "@/core/flat-node";
import { latestNodeRuns } from "@/prisma/latest";
import { loadMemory } from "@/prisma/memory";
import { cancelRuns, createRun } from "@/prisma/runs";
import { revisionOf } from "./project";
import { findResult } from "./results/find";
import { loadRunRecord, type NodeRecord, type RunRecord } from "./run-record";
import type { Studio } from "./studio";
import { takeBackAs } from "./take-back";
import { found } from "./trpc";

interface Reopening {
  readonly projectId: string;
  readonly identity: string;
  /** The result that asked the round. */
  readonly result: string;
  readonly questions: readonly string[];
}

/**
 * Takes back answers, and gives the run that now waits for them. Once a round was complete its run may have gone on,
 * or ended. A new run then starts out waiting on that very round: run afresh, the node might ask other questions.
 */
export async function reopenRound(
  studio: Studio,
  { projectId, identity, result: digest, questions }: Reopening,
): Promise<string> {
  const { db, person } = studio;
  // A run of the command line is not confined to the studio's folder, so none is ever started again from here.
  await revisionOf(studio, projectId);
  const latest = found((await latestNodeRuns(db, projectId)).get(identity), "node");
  const run = await loadRunRecord(studio, latest.runId);
  const result = await findResult(studio.store, digest);
  const asked = [finishing(identity, result).question, ...result.questions.map(({ id }) => id)];
  for (const question of questions)
    found(
      asked.find((id) => id === question),
      `question as "${question}" in this round`,
    );

  const isWaiting =
    run.status !== "cancelling" &&
    latest.status === "waiting" &&
    latest.result === digest &&
    openQuestions(identity, result, (await loadMemory(db, projectId, true)).decisions).length > 0;
  if (!isWaiting) await cancelRuns(db, { id: run.id });
  for (const question of questions) await takeBackAs(studio, projectId, question, identity);
  if (isWaiting) return run.id;

  const { revision, request } = run;
  const waiting = [
    { node: latest.node, identity, result: digest },
    ...waitingElsewhere(run, latest.node).map((other) => ({
      node: other.node,
      identity: other.identity,
      result: other.result?.digest ?? null,
    })),
  ];
  const again = { projectId, revision, request: { ...request, force: undefined, review: true }, startedBy: person };
  const runId = await createRun(db, { ...again, trigger: "manual" }, undefined, waiting);
  const message = `${person} took back a decision, so this run takes the place of the one before.`;
  await db.event.create({ data: { runId, node: latest.node, kind: "answered", message } });
  return runId;
}

/** The nodes that wait on other branches. Their rounds carry over, since people may be in the middle of them. */
function waitingElsewhere({ plan, nodes }: RunRecord, node: string): NodeRecord[] {
  const affected = new Set([node]);
  for (const step of plan.steps) if (feeders(step).some((id) => affected.has(id))) affected.add(step.id);
  return [...nodes.values()].filter((record) => record.status === "waiting" && !affected.has(record.node));
}
