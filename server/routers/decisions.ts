import { z } from "zod";
import { parseAnswer, parseSubject } from "@/core/answers";
import { questionId } from "@/engine/digest";
import { toDecision } from "@/prisma/memory";
import { decide } from "@/prisma/precedents";
import { nudgeRuns } from "@/prisma/runs";
import { listDecisions } from "../decision-list";
import { revisionOf } from "../project";
import { asJson, inProject, json, nodePath, nothing, time } from "../schemas";
import { takeBackAs } from "../take-back";
import { rest, router } from "../trpc";

const identity = nodePath.meta({ description: "The node's id, or its `identity` if it has one." });

const decision = z.object({
  question: z.string(),
  kind: z.string(),
  node: identity,
  nodeName: z.string().meta({ description: "The node's id in the latest revision." }),
  subject: json,
  detail: json,
  answer: json.meta({ description: "Null if the question was skipped." }),
  title: z.string().meta({ description: "The kind, in words." }),
  about: z.string().meta({ description: "The subject, in words." }),
  verdict: z.string().meta({ description: "The answer, in words." }),
  decidedBy: z.string(),
  decidedAt: time,
  reused: z
    .object({ projectId: z.string(), project: z.string(), decidedBy: z.string(), decidedAt: time })
    .optional()
    .meta({
      description: "For an answer that was taken from an earlier decision: where, by whom and when that was made.",
    }),
});

export const decisions = router({
  list: rest(
    "GET",
    "/projects/{projectId}/decisions",
    "List every decision, with who made it and when, the latest first",
  )
    .input(inProject.extend({ node: identity.optional(), kind: z.string().optional() }))
    .output(z.array(decision))
    .query(async ({ ctx, input }) =>
      (await listDecisions(ctx, input)).map((made) => ({ ...made, decidedAt: made.decidedAt.toISOString() })),
    ),

  set: rest(
    "PUT",
    "/projects/{projectId}/decisions",
    "Make or change a decision without being asked; its node becomes stale",
  )
    .input(inProject.extend({ node: identity, kind: z.string(), subject: json, answer: json, detail: json.optional() }))
    .output(z.object({ question: z.string() }))
    .mutation(async ({ ctx, input: { projectId, node, kind, ...given } }) => {
      await revisionOf(ctx, projectId);
      const subject = parseSubject(ctx.catalog, kind, given.subject);
      const question = questionId({ kind }, subject);
      const earlier = await ctx.db.decision.findFirst({ where: { projectId, node, question } });
      await decide(ctx, projectId, {
        question,
        kind,
        node,
        subject,
        detail: asJson(given.detail ?? (earlier && toDecision(earlier).detail)),
        answer: parseAnswer(ctx.catalog, { id: question, kind }, given.answer),
        basis: earlier?.basis ?? null,
        decidedBy: ctx.person,
      });
      await nudgeRuns(ctx.db, { projectId });
      return { question };
    }),

  remove: rest(
    "DELETE",
    "/projects/{projectId}/decisions/{question}",
    "Take a decision back; the question can be asked again. A reused one is revoked in every project",
  )
    .input(inProject.extend({ question: z.string(), node: identity.optional() }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      await revisionOf(ctx, input.projectId);
      await takeBackAs(ctx, input.projectId, input.question, input.node);
      return {};
    }),
});
