import { messageOf } from "@/core/errors";
import { assess, type Situation, type StaleCause, staleCause } from "@/core/freshness";
import type { Digest } from "@/core/json";
import type { Plan, Step } from "@/core/plan";
import type { StoredResult } from "@/core/result";
import { unlessMissing } from "@/engine/atomic";
import { evidenceFrom, loadResult } from "@/engine/results";
import { latestNodeRuns } from "@/prisma/latest";
import { loadMemory } from "@/prisma/memory";
import type { Studio } from "./studio";

export interface Standing {
  /** Null when the result is fresh. */
  readonly stale: StaleCause | null;
  /** The fresh result, or else the last one that the node had. */
  readonly result?: StoredResult;
  /** Whether the nodes after it can count on this result. */
  readonly holds: boolean;
  /** The key under which the step would be cached, if it could run now. */
  readonly due?: Digest;
  /** Why the node could not even start, such as a file that is not there. */
  readonly obstacle?: string;
}

/** Where each step of a plan stands, found without running anything. */
export async function survey(studio: Studio, projectId: string, plan: Plan): Promise<Map<string, Standing>> {
  const { db, store } = studio;
  const earlier = await latestNodeRuns(db, projectId, true);
  const results = new Map<string, StoredResult>();
  const memory = await loadMemory(db, projectId, true);
  const situation = { plan, memory, evidence: evidenceFrom(store, studio.reach(projectId)), results };
  const standings = new Map<string, Standing>();
  for (const step of plan.steps) {
    const digest = earlier.get(step.identity)?.result;
    const standing = await standingOf(step, situation, async () =>
      digest ? unlessMissing(loadResult(store, digest)) : undefined,
    );
    if (standing.holds && standing.result) results.set(step.id, standing.result);
    standings.set(step.id, standing);
  }
  return standings;
}

async function standingOf(
  step: Step,
  situation: Situation,
  lastResult: () => Promise<StoredResult | undefined>,
): Promise<Standing> {
  try {
    const freshness = await assess(step, situation);
    if (freshness.state === "fresh")
      return { stale: null, result: freshness.result, holds: freshness.result.questions.length === 0 };
    const result = await lastResult();
    const stale = freshness.state === "stale" ? staleCause(freshness.recipe, result) : result ? "upstream" : "never";
    const due = freshness.state === "stale" ? situation.evidence.digest(freshness.recipe) : undefined;
    // A node that always runs is taken at its last word, or everything after it would look stale for ever.
    return { stale, result, due, holds: stale === "volatile" };
  } catch (error) {
    return { stale: "files", result: await lastResult(), holds: false, obstacle: messageOf(error) };
  }
}
