import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { joinedWorker, Roster, refusedWorker } from "@/engine/fleet/roster";
import { standing } from "../fleet/standing";
import { procedure, rest, router } from "../trpc";

export const studio = router({
  health: rest("GET", "/health", "Say which host runs the pipelines or, with status 503, why none can run")
    .output(z.object({ host: z.enum(["temporal", "in-process"]) }))
    .query(async ({ ctx }) => {
      const { fault } = await standing(ctx);
      if (fault) throw new TRPCError({ code: "SERVICE_UNAVAILABLE", message: fault });
      await ctx.db.project.count();
      return { host: ctx.config.host.kind };
    }),

  workers: rest("GET", "/workers", "List the workers, and count the runs that wait because there is none")
    .output(
      z.object({
        workers: z.array(joinedWorker),
        refused: z.array(refusedWorker),
        fault: z.string().nullable(),
        waitingRuns: z.int(),
      }),
    )
    .query(async ({ ctx }) => ({ ...(await standing(ctx)), refused: await new Roster(ctx.store).refused() })),

  info: procedure.query(({ ctx: { config, store, person, role } }) => ({
    host: config.host,
    folder: config.folder,
    store: store.root,
    servesTeam: config.team !== undefined,
    person,
    role,
  })),
});
