import { cp, rm } from "node:fs/promises";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { UserError } from "@/core/errors";
import { FORMAT_VERSION, type Pipeline } from "@/core/pipeline";
import { HISTORY_TRIGGERS, RUN_STATUSES } from "@/core/run";
import { unlessMissing } from "@/engine/atomic";
import { cleanUpIfDue, requestPurge } from "@/engine/cache/policy";
import { audit } from "@/prisma/audit";
import { recordsIn } from "@/prisma/claims";
import { addRevision, createProject, newId } from "@/prisma/projects";
import { cancelRuns, openRuns, toRun } from "@/prisma/runs";
import { IN_STUDIO, projectTitle, revisionOf } from "../project";
import { id, inProject, nothing, pageSize, pipelineDocument, time, wellFormed, wholeNumber } from "../schemas";
import type { Studio } from "../studio";
import { adminsOnly, found, rest, router } from "../trpc";

const name = z.string().trim().min(1).max(200);

const summary = z.object({
  id,
  name: z.string(),
  revision: z.int(),
  editedAt: time,
  deletedAt: time.nullable(),
  lastRun: z.object({ id, status: z.enum(RUN_STATUSES), startedAt: time }).nullable(),
});

async function save(
  { db, person }: Studio,
  projectId: string,
  base: number,
  pipeline: Pipeline,
): Promise<{ revision: number }> {
  if (await addRevision(db, projectId, base, pipeline, person)) return { revision: base + 1 };
  throw new TRPCError({ code: "CONFLICT", message: `The pipeline was changed elsewhere after revision ${base}.` });
}

export const projects = router({
  list: rest("GET", "/projects", "List projects, the last edited first, deleted ones included")
    .output(z.array(summary))
    .query(async ({ ctx }) => {
      const rows = await ctx.db.project.findMany({ where: IN_STUDIO });
      const summaries = [];
      for (const { id: projectId, deletedAt } of rows) {
        const head = await ctx.db.revision.findFirstOrThrow({
          where: { projectId },
          orderBy: { number: "desc" },
          omit: { document: true },
        });
        const last = await ctx.db.run.findFirst({
          where: { projectId, trigger: { in: HISTORY_TRIGGERS } },
          orderBy: { startedAt: "desc" },
        });
        summaries.push({
          id: projectId,
          name: head.name,
          revision: head.number,
          editedAt: head.createdAt.toISOString(),
          deletedAt: deletedAt?.toISOString() ?? null,
          lastRun: last && { ...toRun(last), startedAt: last.startedAt.toISOString() },
        });
      }
      return summaries.sort((a, b) => b.editedAt.localeCompare(a.editedAt));
    }),

  create: rest("POST", "/projects", "Make an empty project, or import a pipeline file")
    .input(z.object({ name: name.optional(), pipeline: pipelineDocument.optional() }))
    .output(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      const pipeline = wellFormed(input.pipeline ?? { version: FORMAT_VERSION, nodes: [] }, ctx.catalog);
      return { id: await createProject(ctx.db, { ...pipeline, name: input.name ?? pipeline.name }, ctx.person) };
    }),

  pipeline: rest("GET", "/projects/{projectId}/pipeline", "Get the pipeline: the latest revision, or the given one")
    .input(inProject.extend({ revision: wholeNumber.optional() }))
    .output(z.object({ revision: z.int(), pipeline: pipelineDocument }))
    .query(async ({ ctx, input }) => {
      const { number, pipeline } = await revisionOf(ctx, input.projectId, input.revision);
      return { revision: number, pipeline };
    }),

  save: rest("PUT", "/projects/{projectId}/pipeline", "Save the revision after `base`; 409 if there is one already")
    .input(inProject.extend({ base: z.int(), pipeline: pipelineDocument }))
    .output(z.object({ revision: z.int() }))
    .mutation(async ({ ctx, input }) => {
      await revisionOf(ctx, input.projectId, input.base);
      return save(ctx, input.projectId, input.base, wellFormed(input.pipeline, ctx.catalog));
    }),

  rename: rest("PATCH", "/projects/{projectId}", "Rename a project")
    .input(inProject.extend({ name }))
    .output(z.object({ revision: z.int() }))
    .mutation(async ({ ctx, input }) => {
      const { number, pipeline } = await revisionOf(ctx, input.projectId);
      return save(ctx, input.projectId, number, { ...pipeline, name: input.name });
    }),

  revisions: rest("GET", "/projects/{projectId}/revisions", "List revisions, the latest first")
    .input(inProject.extend({ before: wholeNumber.optional(), limit: pageSize }))
    .output(z.array(z.object({ number: z.int(), name: z.string(), author: z.string(), createdAt: time })))
    .query(async ({ ctx, input: { projectId, before, limit } }) => {
      await revisionOf(ctx, projectId);
      const rows = await ctx.db.revision.findMany({
        where: { projectId, number: { lt: before } },
        orderBy: { number: "desc" },
        take: limit,
        omit: { document: true },
      });
      return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
    }),

  restoreRevision: rest(
    "POST",
    "/projects/{projectId}/revisions/{revision}/restore",
    "Save an old revision as the latest",
  )
    .input(inProject.extend({ revision: wholeNumber }))
    .output(z.object({ revision: z.int() }))
    .mutation(async ({ ctx, input: { projectId, revision } }) => {
      const { pipeline } = await revisionOf(ctx, projectId, revision);
      return save(ctx, projectId, (await revisionOf(ctx, projectId)).number, pipeline);
    }),

  duplicate: rest(
    "POST",
    "/projects/{projectId}/duplicate",
    "Copy a project with its uploads, decisions and entity ids",
  )
    .input(inProject)
    .output(z.object({ id }))
    .mutation(async ({ ctx, input: { projectId } }) => {
      const { db, workspace } = ctx;
      const { pipeline } = await revisionOf(ctx, projectId);
      // The slow part comes first, so that nobody can run the copy while it lacks its decisions and entity ids.
      const copy = newId();
      await unlessMissing(cp(workspace.uploads(projectId), workspace.uploads(copy), { recursive: true }));
      await createProject(db, { ...pipeline, name: `${pipeline.name.slice(0, 190)} (copy)` }, ctx.person, copy);
      const moved = <Row>(rows: Row[]): (Row & { projectId: string })[] =>
        rows.map((row) => ({ ...row, projectId: copy }));
      await db.decision.createMany({ data: moved(await db.decision.findMany({ where: { projectId } })) });
      await db.statePointer.createMany({ data: moved(await db.statePointer.findMany({ where: { projectId } })) });
      return { id: copy };
    }),

  remove: rest("DELETE", "/projects/{projectId}", "Delete a project; it can be recovered until it is purged")
    .input(inProject)
    .output(nothing)
    .mutation(async ({ ctx, input: { projectId } }) => {
      await revisionOf(ctx, projectId);
      await ctx.db.project.updateMany({ where: { id: projectId }, data: { deletedAt: new Date() } });
      await cancelRuns(ctx.db, { projectId });
      await audit(ctx, `deleted the project ${await projectTitle(ctx, projectId)}`);
      return {};
    }),

  recover: rest("POST", "/projects/{projectId}/recover", "Bring a deleted project back")
    .input(inProject)
    .output(nothing)
    .mutation(async ({ ctx, input: { projectId } }) => {
      const { count } = await ctx.db.project.updateMany({
        where: { id: projectId, ...IN_STUDIO },
        data: { deletedAt: null },
      });
      found(count || undefined, "project");
      await audit(ctx, `recovered the project ${await projectTitle(ctx, projectId)}`);
      return {};
    }),

  purge: rest("POST", "/projects/{projectId}/purge", "Remove a deleted project for good, with its data")
    .use(adminsOnly("purge a project"))
    .input(inProject)
    .output(nothing)
    .mutation(async ({ ctx, input: { projectId } }) => {
      const project = found(await ctx.db.project.findFirst({ where: { id: projectId, ...IN_STUDIO } }), "project");
      if (!project.deletedAt) throw new UserError("Delete the project first.");
      if ((await openRuns(ctx.db, projectId)).length > 0)
        throw new UserError("Its runs are still stopping. Try again in a moment.");
      const title = await projectTitle(ctx, projectId);
      await rm(ctx.workspace.uploads(projectId), { recursive: true, force: true });
      await ctx.db.project.deleteMany({ where: { id: projectId } });
      await requestPurge(ctx.workspace);
      await cleanUpIfDue(ctx.workspace, recordsIn(ctx.db));
      await audit(ctx, `purged the project ${title}`);
      return {};
    }),
});
