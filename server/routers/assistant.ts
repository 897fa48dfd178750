import { z } from "zod";
import { planPipeline } from "@/core/plan";
import { loadPort } from "@/engine/results";
import { withDatabase } from "@/engine/session";
import type { Consultation } from "../assistant/consultation";
import { loadHistory } from "../assistant/history";
import { nextSteps } from "../assistant/next-steps";
import { pastPipelines } from "../assistant/past-pipelines";
import { portraitOf } from "../assistant/portrait";
import type { Feed } from "../assistant/suggestion";
import { revisionOf } from "../project";
import { findResult } from "../results/find";
import { digest, inProject, nodePath } from "../schemas";
import type { Studio } from "../studio";
import { found, procedure, router } from "../trpc";

const MOST_FEEDS = 50;

const output = z.object({ step: nodePath, port: z.string(), result: digest });

export const assistant = router({
  /** For the first of `feeds`. The others are sources that it could be combined with. */
  advise: procedure
    .input(inProject.extend({ revision: z.int().optional(), feeds: z.array(output).min(1).max(MOST_FEEDS) }))
    .query(async ({ ctx: studio, input, signal }) => {
      const plan = planPipeline((await revisionOf(studio, input.projectId, input.revision)).pipeline, studio.catalog);
      const [first, ...others] = await Promise.all(input.feeds.map((feed) => loadFeed(studio, feed)));
      const step = found(
        plan.steps.find(({ id }) => id === first?.step),
        "node",
      );
      const history = await loadHistory(studio, input.projectId);
      return withDatabase(
        studio.store,
        async (session) => {
          const consultation: Consultation = {
            ...{ studio, signal, plan, step, history },
            feeds: [found(first, "node"), ...others],
            portrait: (table) => portraitOf(session, studio.store, table),
          };
          return { pipelines: await pastPipelines(consultation), steps: await nextSteps(consultation) };
        },
        signal,
      );
    }),
});

async function loadFeed({ store }: Studio, { step, port, result }: z.infer<typeof output>): Promise<Feed> {
  const { outputs } = await findResult(store, result);
  const [, summary] = found(
    Object.entries(outputs).find(([name]) => name === port),
    "output",
  );
  return { step, port, ...(await loadPort(store, summary)) };
}
