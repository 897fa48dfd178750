import { type Claims, digestsIn, type Records } from "@/core/claims";
import type { Db } from "./client";
import { pruneRuns } from "./prune";
import { openRuns } from "./runs";

export function recordsIn(db: Db): Records {
  return {
    claims: () => storeClaims(db),
    async prune(isStored) {
      await pruneRuns(db, isStored);
      return new Set((await db.run.findMany({ select: { id: true } })).map(({ id }) => id));
    },
  };
}

async function storeClaims(db: Db): Promise<Claims> {
  const mentions: string[] = [];
  for (const { id: projectId } of await db.project.findMany()) {
    const open = await openRuns(db, projectId);
    const lastRun = await db.run.findFirst({
      where: { projectId, trigger: "command" },
      orderBy: { startedAt: "desc" },
    });
    const head = await db.revision.findFirst({ where: { projectId }, orderBy: { number: "desc" } });
    const live = [
      { id: { in: [...open.map(({ id }) => id), ...(lastRun?.status === "waiting" ? [lastRun.id] : [])] } },
      ...open.map(({ startedAt }) => ({ projectId, trigger: "sub-plan", startedAt: { gte: startedAt } })),
    ];
    const runs = await db.run.findMany({ where: { OR: live }, include: { nodes: true } });
    const revisions = await db.revision.findMany({
      where: { projectId, number: { in: open.map(({ revision }) => revision) } },
    });
    mentions.push(
      JSON.stringify([head, runs, revisions]),
      JSON.stringify(await db.decision.findMany({ where: { projectId } })),
      JSON.stringify(await db.statePointer.findMany({ where: { projectId } })),
    );
  }
  const results = await db.nodeRun.groupBy({ by: ["result"], _max: { endedAt: true } });
  return {
    needed: digestsIn(mentions.join(" ")),
    results: results.flatMap(({ result, _max }) => (result ? { digest: result, usedAt: Number(_max.endedAt) } : [])),
  };
}
