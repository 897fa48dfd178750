import { z } from "zod";
import type { Pipeline } from "@/core/pipeline";
import { diffPipelines, summariseDiff } from "@/core/pipeline-diff";
import { NODE_STATUSES } from "@/core/run";
import { secondsTaken } from "@/prisma/runs";
import { revisionOf } from "../project";
import { diffOutput, loadRunsToCompare, type NodeRecord } from "../run-record";
import { id, inProject, inRun, nodePath, wholeNumber } from "../schemas";
import { found, procedure, rest, router } from "../trpc";

const REVISIONS_A_PAGE = 40;

const text = z.string().nullable();

const pipelineDiff = z.object({
  changes: z.array(
    z.object({
      kind: z.enum(["added", "removed", "changed"]),
      node: text,
      text: z.string(),
      before: text.optional(),
      after: text.optional(),
    }),
  ),
  moved: z.int().meta({ description: "Nodes and notes that only lie elsewhere on the canvas." }),
});

const side = z.object({ status: z.enum(NODE_STATUSES), seconds: z.number().nullable(), rows: z.int().nullable() });

const nodeComparison = z.object({
  identity: z.string(),
  node: z.string(),
  before: side.nullable(),
  after: side.nullable(),
  outputs: z.enum(["same", "different", "cleared", "none"]).meta({
    description: "`cleared`: a result is no longer in the cache. `none`: the node has no output in one of the runs.",
  }),
});

const tableDiff = z.object({
  table: z.string(),
  added: z.int(),
  removed: z.int(),
  changed: z.int(),
  same: z.int(),
  addedColumns: z.array(z.string()),
  removedColumns: z.array(z.string()),
  changedColumns: z.array(
    z.object({
      column: z.string(),
      rows: z.int(),
      examples: z.array(z.object({ source: z.string(), key: z.string(), before: text, after: text })),
    }),
  ),
});

const twoRuns = inRun.extend({ against: id.meta({ description: "The run that counts as `before`." }) });

export const history = router({
  /** A page of revisions, the latest first, each with what it changed in one line. */
  revisions: procedure.input(inProject.extend({ cursor: z.int().nullish() })).query(async ({ ctx, input }) => {
    const rows = await ctx.db.revision.findMany({
      where: { projectId: input.projectId, number: { lte: input.cursor ?? undefined } },
      orderBy: { number: "desc" },
      take: REVISIONS_A_PAGE + 1,
    });
    const pipelines = rows.map(({ document }): Pipeline => JSON.parse(document));
    const revisions = rows.slice(0, REVISIONS_A_PAGE).map(({ number, author, createdAt }, index) => {
      const [after, before] = pipelines.slice(index);
      const diff = before && after && diffPipelines(before, after, ctx.catalog);
      const summary = diff ? summariseDiff(diff) : "Created the project";
      return { number, author, summary, onlyMoves: diff?.changes.length === 0, createdAt: createdAt.toISOString() };
    });
    return { revisions, next: rows[REVISIONS_A_PAGE]?.number ?? null };
  }),

  compareRevisions: rest(
    "GET",
    "/projects/{projectId}/revisions/{revision}/comparison",
    "Say what changed between two revisions",
  )
    .input(
      inProject.extend({
        revision: wholeNumber,
        against: wholeNumber.meta({ description: "The revision that counts as `before`; 0 is an empty pipeline." }),
      }),
    )
    .output(pipelineDiff)
    .query(async ({ ctx, input: { projectId, revision, against } }) => {
      const { pipeline } = await revisionOf(ctx, projectId, revision);
      const before =
        against === 0 ? { ...pipeline, nodes: [], notes: [] } : (await revisionOf(ctx, projectId, against)).pipeline;
      return diffPipelines(before, pipeline, ctx.catalog);
    }),

  compareRuns: rest(
    "GET",
    "/runs/{runId}/comparison",
    "Compare two runs: their pipelines, and each node's status, time and rows",
  )
    .input(twoRuns)
    .output(z.object({ pipeline: pipelineDiff, nodes: z.array(nodeComparison) }))
    .query(async ({ ctx, input }) => {
      const [before, after] = await loadRunsToCompare(ctx, input);
      const nodes = [...new Set([...after.nodes.keys(), ...before.nodes.keys()])].map((identity) => {
        const [was, is] = [before.nodes.get(identity), after.nodes.get(identity)];
        return {
          identity,
          node: (is ?? was)?.node ?? identity,
          before: sideOf(was),
          after: sideOf(is),
          outputs: compareOutputs(was, is),
        };
      });
      return { pipeline: diffPipelines(before.pipeline, after.pipeline, ctx.catalog), nodes };
    }),

  compareRows: rest(
    "GET",
    "/runs/{runId}/comparison/rows",
    "Count the rows of one node that were added, removed and changed between two runs",
  )
    .input(twoRuns.extend({ identity: nodePath }))
    .output(z.array(tableDiff.extend({ port: z.string() })))
    .query(async ({ ctx, input }) => {
      const [was, is] = (await loadRunsToCompare(ctx, input)).map(({ nodes }) => nodes.get(input.identity)?.result);
      const [before, after] = [found(was, "result in the earlier run"), found(is, "result in the run")];
      const diffs = [];
      for (const port of Object.keys({ ...after.outputs, ...before.outputs })) {
        diffs.push(...(await diffOutput(ctx.store, before, after, port)).map((diff) => ({ ...diff, port })));
      }
      return diffs;
    }),
});

function sideOf(record: NodeRecord | undefined): z.infer<typeof side> | null {
  if (!record) return null;
  const seconds = secondsTaken({ ...record, result: null });
  return { status: record.status, seconds, rows: Object.values(record.result?.outputs ?? {})[0]?.rows ?? null };
}

function compareOutputs(...records: (NodeRecord | undefined)[]): z.infer<typeof nodeComparison>["outputs"] {
  if (records.some((record) => record?.isCleared)) return "cleared";
  const [was, is] = records.map((record) =>
    Object.values(record?.result?.outputs ?? {})
      .map(({ manifest }) => manifest)
      .join(),
  );
  if (!was || !is) return "none";
  return was === is ? "same" : "different";
}
