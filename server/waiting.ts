import { finishing } from "@/core/answers";
import type { Digest } from "@/core/json";
import { loadResult } from "@/engine/results";
import { STUDIO_TRIGGERS } from "@/prisma/runs";
import type { Studio } from "./studio";

/** The records of nodes that wait in the studio's inbox. */
export const IS_WAITING = {
  status: "waiting",
  run: { status: { in: ["running", "waiting"] }, trigger: { in: STUDIO_TRIGGERS } },
};

export interface WaitingRound {
  readonly projectId: string;
  readonly runId: string;
  readonly node: string;
  readonly identity: string;
  readonly result: Digest;
  readonly since: Date;
}

/** The oldest first. */
export async function waitingRounds({ db }: Studio, projectId?: string): Promise<WaitingRound[]> {
  const records = await db.nodeRun.findMany({
    where: { ...IS_WAITING, run: { ...IS_WAITING.run, projectId } },
    include: { run: { select: { projectId: true, startedAt: true } } },
    orderBy: { endedAt: "asc" },
  });
  const rounds = records.flatMap(({ run, runId, node, identity, result, endedAt }) =>
    result ? { projectId: run.projectId, runId, node, identity, result, since: endedAt ?? run.startedAt } : [],
  );
  // Two runs of a project can wait on the same round.
  return [...new Map(rounds.map((round) => [`${round.projectId} ${round.identity} ${round.result}`, round])).values()];
}

type Ids = { readonly questions: readonly string[]; readonly finish: string };

/** Of the results that waited at the last count. A result never changes. */
let known = new Map<Digest, Ids>();

/** How many questions are open. Every page polls this, so it reads each round once, and only the ids of decisions. */
export async function countOpen(studio: Studio): Promise<number> {
  const current = new Map<Digest, Ids>();
  let open = 0;
  for (const { projectId, identity: node, result } of await waitingRounds(studio)) {
    const ids = known.get(result) ?? (await idsOf(studio, node, result));
    current.set(result, ids);
    const made = await studio.db.decision.findMany({ where: { projectId, node }, select: { question: true } });
    const decided = new Set(made.map(({ question }) => question));
    if (!decided.has(ids.finish)) open += ids.questions.filter((id) => !decided.has(id)).length;
  }
  known = current;
  return open;
}

async function idsOf({ store }: Studio, node: string, digest: Digest): Promise<Ids> {
  const result = await loadResult(store, digest);
  return { questions: result.questions.map(({ id }) => id), finish: finishing(node, result).question };
}
