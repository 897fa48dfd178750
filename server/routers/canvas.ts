import type { StaleCause } from "@/core/freshness";
import type { Digest } from "@/core/json";
import { planPipeline } from "@/core/plan";
import { predictShapes, type SeenShapes, type Shapes } from "@/core/predict";
import type { Problem } from "@/core/problem";
import type { StoredResult } from "@/core/result";
import { HISTORY_TRIGGERS, type NodeStatus } from "@/core/run";
import { loadPort } from "@/engine/results";
import { StepLog } from "@/engine/step-log";
import type { Store } from "@/engine/store";
import type { Db } from "@/prisma/client";
import { latestNodeRuns } from "@/prisma/latest";
import { type NodeRun, openRuns, toRun } from "@/prisma/runs";
import { revisionOf } from "../project";
import { inProject } from "../schemas";
import { survey } from "../survey";
import { procedure, router } from "../trpc";

/** Of a large collection, only this many tables' columns go to the browser. */
const MOST_SHAPES = 100;

export interface ResultView extends Pick<StoredResult, "outputs" | "warnings" | "seconds"> {
  readonly digest: Digest;
  /** While above zero, the result is provisional. */
  readonly questions: number;
}

export interface AttemptView {
  readonly runId: string;
  /** The node's path in that run, under which its log is kept. */
  readonly node: string;
  readonly status: NodeStatus;
  /** Whether the canvas started that run by itself, to learn a source's columns. */
  readonly isPreview: boolean;
  readonly error: string | null;
  readonly startedAt: string | null;
  readonly progress: { readonly message: string; readonly share?: number } | null;
}

/** What the canvas shows of one step. */
export interface StepView {
  readonly identity: string;
  /** Null when the result is fresh. */
  readonly stale: StaleCause | null;
  /** The fresh result, or else the last one. */
  readonly result: ResultView | null;
  /** The node's part in the latest run that reached it. */
  readonly attempt: AttemptView | null;
  readonly shapes: Shapes;
  /** For a stale file source: names what a preview would read, so that the canvas tries each reading only once. */
  readonly preview?: Digest;
}

export const canvas = router({
  /** Everything live about a project's latest revision. A node with a problem in its settings or links has no step. */
  state: procedure.input(inProject).query(async ({ ctx, input: { projectId } }) => {
    const { number, pipeline } = await revisionOf(ctx, projectId);
    const plan = planPipeline(pipeline, ctx.catalog);
    // Read in this order, a run that ends meanwhile still shows as open, so the browser asks once more.
    const runs = await openRuns(ctx.db, projectId);
    const attempts = await latestNodeRuns(ctx.db, projectId);
    const previews = await previewsAmong(ctx.db, [...attempts.values()]);
    const lastRun = await ctx.db.run.findFirst({
      where: { projectId, trigger: { in: HISTORY_TRIGGERS } },
      orderBy: { startedAt: "desc" },
    });
    const standings = await survey(ctx, projectId, plan);

    const seen = new Map<string, SeenShapes>();
    const obstacles: Problem[] = [];
    for (const [node, { result, stale, obstacle }] of standings) {
      if (result)
        seen.set(node, { shapes: await shapesOf(result, ctx.store), fresh: stale === null || stale === "volatile" });
      if (obstacle) obstacles.push({ node, message: obstacle });
    }
    const predicted = predictShapes(plan, seen);

    // A node can be called `__proto__`.
    const steps: Record<string, StepView> = Object.create(null);
    for (const { id, identity, spec } of plan.steps) {
      const { stale = "never", result, due } = standings.get(id) ?? {};
      const attempt = attempts.get(identity);
      const isPreview = previews.has(attempt?.runId ?? "");
      // What stopped a preview would stop the real run too, and the user has run nothing that could have failed.
      if (isPreview && due && attempt?.error) obstacles.push({ node: id, message: attempt.error });
      steps[id] = {
        identity,
        stale,
        result: result ? resultView(result) : null,
        attempt: attempt ? { ...(await attemptView(attempt, ctx.store)), isPreview } : null,
        shapes: abridged(predicted.shapes.get(id) ?? {}),
        preview: spec.reads ? due : undefined,
      };
    }
    return {
      revision: number,
      steps,
      problems: [...plan.problems, ...obstacles, ...predicted.problems],
      openRuns: runs.map(({ id, status, trigger, revision }) => ({ id, status, trigger, revision })),
      lastRun: lastRun && { id: lastRun.id, status: toRun(lastRun).status, revision: lastRun.revision },
    };
  }),
});

async function previewsAmong(db: Db, records: readonly NodeRun[]): Promise<Set<string>> {
  const ids = [...new Set(records.map(({ runId }) => runId))];
  const runs = await db.run.findMany({ where: { id: { in: ids }, trigger: "preview" }, select: { id: true } });
  return new Set(runs.map(({ id }) => id));
}

function resultView({ digest, outputs, warnings, seconds, questions }: StoredResult): ResultView {
  return { digest, outputs, warnings, seconds, questions: questions.length };
}

async function attemptView(
  { runId, node, status, error, startedAt }: NodeRun,
  store: Store,
): Promise<Omit<AttemptView, "isPreview">> {
  const lines = status === "running" ? await new StepLog(store, runId, node).read() : [];
  const queued = status === "running" && lines.length === 0 ? { message: "Waiting for its turn" } : null;
  const progress = lines.findLast(({ level }) => level === "progress") ?? queued;
  return { runId, node, status, error, startedAt: startedAt?.toISOString() ?? null, progress };
}

async function shapesOf({ outputs }: StoredResult, store: Store): Promise<Shapes> {
  const shapes: Record<string, Shapes[string]> = {};
  for (const [port, output] of Object.entries(outputs)) {
    const { collection, tables } = await loadPort(store, output);
    shapes[port] = {
      collection,
      tables: tables.map(({ name, columns, key, readBy }) => ({ name, columns, key, readBy })),
    };
  }
  return shapes;
}

function abridged(shapes: Shapes): Shapes {
  return Object.fromEntries(
    Object.entries(shapes).map(([port, value]) => [port, { ...value, tables: value.tables.slice(0, MOST_SHAPES) }]),
  );
}
