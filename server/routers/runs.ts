import { z } from "zod";
import { UserError } from "@/core/errors";
import { isWithin } from "@/core/flat-node";
import { planPipeline } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import { HISTORY_TRIGGERS, isOpen, NODE_STATUSES, RUN_STATUSES } from "@/core/run";
import { quotedList } from "@/core/words";
import { unlessMissing } from "@/engine/atomic";
import { loadResult } from "@/engine/results";
import { StepLog } from "@/engine/step-log";
import { cancelRuns, createRun, findRun, type NodeRun, nodeRuns, type Run, secondsTaken, toRun } from "@/prisma/runs";
import { revisionOf } from "../project";
import { digest, id, inProject, inRun, nodePath, nothing, pageSize, time, wholeNumber } from "../schemas";
import type { Studio } from "../studio";
import { found, rest, router } from "../trpc";

const runSummary = z.object({
  id,
  projectId: id,
  revision: z.int(),
  status: z.enum(RUN_STATUSES),
  trigger: z.string(),
  startedBy: z.string(),
  upTo: z.array(z.string()).nullable(),
  startedAt: time,
  endedAt: time.nullable(),
});

const nodeSummary = z.object({
  id: z.string(),
  status: z.enum(NODE_STATUSES),
  seconds: z.number().nullable(),
  error: z.string().nullable(),
  warnings: z.array(z.string()),
  result: digest.nullable().meta({ description: "Null if there is none, or it has been cleared from the cache." }),
  outputs: z.record(z.string(), z.object({ manifest: digest, tables: z.int(), rows: z.int() })),
});

const request = inProject.extend({
  upTo: z.array(nodePath).min(1).optional().meta({ description: "Run only these nodes and what feeds them." }),
  force: z.array(nodePath).optional().meta({ description: "Run these nodes even if their results are cached." }),
  review: z.boolean().default(true).meta({ description: "Whether nodes may ask questions." }),
  preview: z.boolean().default(false).meta({ description: "Keep the run out of the history." }),
});

export const runs = router({
  start: rest(
    "POST",
    "/projects/{projectId}/runs",
    "Run the latest revision; unchanged nodes are reused, so this also resumes after a failure",
  )
    .input(request)
    .output(z.object({ id }))
    .mutation(async ({ ctx, input: { projectId, upTo, force, review, preview } }) => {
      const { number: revision, pipeline } = await revisionOf(ctx, projectId);
      const { steps, problems } = planPipeline(pipeline, ctx.catalog, upTo);
      if (problems.length > 0) throw new UserError(problems.slice(0, 5).map(describeProblem).join(" "));
      const unknown = [...(upTo ?? []), ...(force ?? [])].filter(
        (name) => !pipeline.nodes.some((node) => isWithin(name, node.id)),
      );
      if (unknown.length > 0) throw new UserError(`There is no node to run called ${quotedList(unknown)}.`);
      if (steps.length === 0) throw new UserError("There is nothing to run.");
      const run = {
        projectId,
        revision,
        request: { reach: ctx.reach(projectId), upTo, force, review },
        startedBy: ctx.person,
      };
      return { id: await createRun(ctx.db, { ...run, trigger: preview && upTo ? "preview" : "manual" }) };
    }),

  cancel: rest("POST", "/runs/{runId}/cancel", "Cancel a run")
    .input(inRun)
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const { id: runId, status } = found(await findRun(ctx.db, input.runId), "run");
      await cancelRuns(ctx.db, { id: runId });
      if (isOpen(status) && status !== "cancelling")
        await ctx.db.event.create({ data: { runId, kind: "cancelling", message: `${ctx.person} cancelled the run.` } });
      return {};
    }),

  list: rest("GET", "/projects/{projectId}/runs", "List a project's runs, the latest first")
    .input(inProject.extend({ before: time.optional(), limit: pageSize }))
    .output(z.array(runSummary))
    .query(async ({ ctx, input: { projectId, before, limit } }) => {
      found(await ctx.db.project.findUnique({ where: { id: projectId } }), "project");
      const rows = await ctx.db.run.findMany({
        where: { projectId, trigger: { in: HISTORY_TRIGGERS }, startedAt: { lt: before } },
        orderBy: { startedAt: "desc" },
        take: limit,
      });
      return rows.map((row) => summariseRun(toRun(row)));
    }),

  get: rest("GET", "/runs/{runId}", "Get a run, with the nodes that it has reached")
    .input(inRun)
    .output(runSummary.extend({ nodes: z.array(nodeSummary) }))
    .query(async ({ ctx, input: { runId } }) => {
      const run = found(await findRun(ctx.db, runId), "run");
      const records = await nodeRuns(ctx.db, runId);
      return { ...summariseRun(run), nodes: await Promise.all(records.map((record) => summariseNode(ctx, record))) };
    }),

  timeline: rest("GET", "/runs/{runId}/timeline", "Get a run's events in order")
    .input(inRun.extend({ after: wholeNumber.default(0) }))
    .output(
      z.array(z.object({ id: z.int(), at: time, node: z.string().nullable(), kind: z.string(), message: z.string() })),
    )
    .query(async ({ ctx, input: { runId, after } }) => {
      found(await findRun(ctx.db, runId), "run");
      const events = await ctx.db.event.findMany({ where: { runId, id: { gt: after } }, orderBy: { id: "asc" } });
      return events.map((event) => ({ ...event, at: event.at.toISOString() }));
    }),

  log: rest("GET", "/runs/{runId}/log", "Get one node's log in a run")
    .input(inRun.extend({ node: nodePath }))
    .output(
      z.array(
        z.object({
          at: time,
          attempt: z.int(),
          level: z.enum(["start", "progress", "info", "warning", "error"]),
          message: z.string(),
        }),
      ),
    )
    .query(async ({ ctx, input }) => {
      found(await findRun(ctx.db, input.runId), "run");
      const lines = await new StepLog(ctx.store, input.runId, input.node).read();
      let attempts = 0;
      return lines
        .filter((line, index) => line.level !== "progress" || lines[index - 1]?.message !== line.message)
        .map((line) => {
          if (line.level === "start") attempts++;
          return { ...line, at: new Date(line.at).toISOString(), attempt: Math.max(attempts, 1) };
        });
    }),
});

function summariseRun(run: Run): z.infer<typeof runSummary> {
  const {
    request: { upTo },
    startedAt,
    endedAt,
  } = run;
  return {
    ...run,
    upTo: upTo ? [...upTo] : null,
    startedAt: startedAt.toISOString(),
    endedAt: endedAt?.toISOString() ?? null,
  };
}

async function summariseNode({ store }: Studio, record: NodeRun): Promise<z.infer<typeof nodeSummary>> {
  const result = record.result ? await unlessMissing(loadResult(store, record.result)) : undefined;
  return {
    id: record.node,
    status: record.status,
    seconds: secondsTaken(record),
    error: record.error,
    warnings: [...(result?.warnings ?? [])],
    result: result?.digest ?? null,
    outputs: result?.outputs ?? {},
  };
}
