import { z } from "zod";
import { grouped } from "@/algorithms/grouping";
import { finishing, openQuestions, parseAnswer } from "@/core/answers";
import { UserError } from "@/core/errors";
import type { Decision } from "@/core/question";
import type { StoredResult } from "@/core/result";
import { count } from "@/core/words";
import { loadResult } from "@/engine/results";
import { loadMemory, saveDecision } from "@/prisma/memory";
import { decide } from "@/prisma/precedents";
import { nudgeRuns } from "@/prisma/runs";
import { reopenRound } from "../reopen-round";
import { feedsOf, loadRunRecord } from "../run-record";
import { digest, id, inRun, json, nodePath, time } from "../schemas";
import type { Studio } from "../studio";
import { found, procedure, rest, router } from "../trpc";
import { countOpen, IS_WAITING, waitingRounds } from "../waiting";

const atNode = inRun.extend({ node: nodePath });

const question = z.object({
  id: z.string(),
  kind: z.string(),
  subject: json,
  detail: json,
  suggestion: json,
  decided: z.boolean(),
  decidedBy: z.string().nullable(),
  answer: json.meta({ description: "Null while it is open, or if it was skipped." }),
});

/** One node's current round of questions. */
const round = z.object({
  projectId: id,
  projectName: z.string(),
  runId: id,
  node: z.string(),
  identity: z.string().meta({ description: "What the node's decisions are filed under." }),
  result: digest.meta({ description: "The node's provisional result." }),
  since: time,
  open: z.int(),
  questions: z.array(question),
});

type Round = z.infer<typeof round>;

export const inbox = router({
  list: rest("GET", "/questions", "List everything that waits for a person, across runs, the oldest first")
    .input(z.object({ projectId: id.optional() }))
    .output(z.array(round))
    .query(({ ctx, input }) => rounds(ctx, input.projectId)),

  count: procedure.query(async ({ ctx }) => countOpen(ctx)),

  answer: rest(
    "POST",
    "/runs/{runId}/answers",
    "Answer a node's questions; a null answer skips one. The run goes on when none is open",
  )
    .input(atNode.extend({ answers: z.array(z.object({ question: z.string(), answer: json })).min(1) }))
    .output(z.object({ open: z.int() }))
    .mutation(async ({ ctx, input }) => {
      const { projectId, identity, result } = await waitingNode(ctx, input);
      const decisions = input.answers.map(({ question: wanted, answer }) => {
        const asked = found(
          result.questions.find((candidate) => candidate.id === wanted),
          `question as "${wanted}" in this round`,
        );
        const { kind, subject, detail } = asked;
        return { question: wanted, kind, subject, detail, answer: parseAnswer(ctx.catalog, asked, answer) };
      });
      for (const decision of decisions) {
        await decide(ctx, projectId, {
          ...decision,
          node: identity,
          basis: result.recipe.inputs,
          decidedBy: ctx.person,
        });
      }
      const open = openQuestions(identity, result, (await loadMemory(ctx.db, projectId, true)).decisions).length;
      if (open === 0)
        await resume(ctx, projectId, input, whoAnswered(result, await deciders(ctx, projectId, identity)));
      return { open };
    }),

  finish: rest("POST", "/runs/{runId}/finish", "Let a node decide the rest by itself, and ask no more about this input")
    .input(atNode)
    .output(
      z.object({ question: z.string().meta({ description: "The id by which this decision can be taken back." }) }),
    )
    .mutation(async ({ ctx, input }) => {
      const { projectId, identity, result } = await waitingNode(ctx, input);
      const decision = finishing(identity, result);
      await saveDecision(ctx.db, projectId, { ...decision, detail: null, decidedBy: ctx.person });
      await resume(ctx, projectId, input, `${ctx.person} left the rest to Sluice.`);
      return { question: decision.question };
    }),

  reopen: rest(
    "POST",
    "/projects/{projectId}/questions/reopen",
    "Take back answers of a round, so that it waits again. If its run has gone on, a new run takes that one's place",
  )
    .input(
      round.pick({ projectId: true, identity: true, result: true }).extend({ questions: z.array(z.string()).min(1) }),
    )
    .output(z.object({ runId: id }))
    .mutation(async ({ ctx, input }) => ({ runId: await reopenRound(ctx, input) })),

  /** Where to find the tables that a node was given on its first input. */
  input: procedure.input(atNode).query(async ({ ctx, input }) => {
    const run = await loadRunRecord(ctx, input.runId);
    const [feed] = feedsOf(
      run,
      found(
        [...run.nodes.values()].find(({ node }) => node === input.node),
        "node",
      ),
    );
    return feed?.feeder.result ? { result: feed.feeder.result.digest, port: feed.port } : null;
  }),
});

async function rounds(studio: Studio, wanted?: string): Promise<Round[]> {
  const { db, store } = studio;
  const waiting = await waitingRounds(studio, wanted);
  const projects = new Map<string, { name: string; decisions: readonly Decision[] }>();
  for (const projectId of new Set(waiting.map((each) => each.projectId))) {
    const head = await db.revision.findFirst({
      where: { projectId },
      orderBy: { number: "desc" },
      select: { name: true },
    });
    projects.set(projectId, { name: head?.name ?? "", decisions: (await loadMemory(db, projectId, true)).decisions });
  }
  const listed: Round[] = [];
  for (const { since, ...at } of waiting) {
    const result = await loadResult(store, at.result);
    const { name = "", decisions = [] } = projects.get(at.projectId) ?? {};
    const answers = new Map(
      decisions.filter((made) => made.node === at.identity).map((made) => [made.question, made.answer]),
    );
    const names = await deciders(studio, at.projectId, at.identity);
    listed.push({
      ...at,
      projectName: name,
      since: since.toISOString(),
      open: openQuestions(at.identity, result, decisions).length,
      questions: result.questions.map((asked) => ({
        ...asked,
        decided: answers.has(asked.id),
        decidedBy: names.get(asked.id) ?? null,
        answer: answers.get(asked.id) ?? null,
      })),
    });
  }
  return listed;
}

/** By question: who has decided it for this node. */
async function deciders({ db }: Studio, projectId: string, node: string): Promise<Map<string, string>> {
  const made = await db.decision.findMany({ where: { projectId, node }, select: { question: true, decidedBy: true } });
  return new Map(made.map(({ question, decidedBy }) => [question, decidedBy]));
}

/** Several people can share a round, so it is not all the work of whoever gave its last answer. */
function whoAnswered({ questions }: StoredResult, names: ReadonlyMap<string, string>): string {
  const answers = grouped(
    questions.flatMap(({ id }) => names.get(id) ?? []),
    (name) => name,
  );
  return [...answers].map(([name, { length }]) => `${name} answered ${count(length, "question")}.`).join(" ");
}

async function waitingNode(
  { db, store }: Studio,
  { runId, node }: z.infer<typeof atNode>,
): Promise<{ projectId: string; identity: string; result: StoredResult }> {
  const record = await db.nodeRun.findFirst({ where: { runId, node, ...IS_WAITING }, include: { run: true } });
  if (!record?.result) throw new UserError(`Node "${node}" is not waiting for answers in that run.`);
  return { projectId: record.run.projectId, identity: record.identity, result: await loadResult(store, record.result) };
}

async function resume({ db }: Studio, projectId: string, at: z.infer<typeof atNode>, message: string): Promise<void> {
  await nudgeRuns(db, { projectId });
  await db.event.create({ data: { runId: at.runId, node: at.node, kind: "answered", message } });
}
