import { z } from "zod";
import { UserError } from "@/core/errors";
import { cacheLimit, cacheSize, cleanUpNow, setCacheLimit } from "@/engine/cache/policy";
import { audit } from "@/prisma/audit";
import { recordsIn } from "@/prisma/claims";
import { nothing } from "../schemas";
import { adminsOnly, rest, router } from "../trpc";

const managing = adminsOnly("manage the cache");

export const cache = router({
  usage: rest("GET", "/cache", "Get the cache's size and limit")
    .output(z.object({ bytes: z.number(), limitBytes: z.number() }))
    .query(async ({ ctx }) => ({ bytes: await cacheSize(ctx.workspace), limitBytes: await cacheLimit(ctx.workspace) })),

  setLimit: rest("PUT", "/cache", "Set the cache's limit")
    .use(managing)
    .input(z.object({ limitBytes: z.int().min(0) }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      await setCacheLimit(ctx.workspace, input.limitBytes);
      await audit(ctx, `set the cache's limit to ${input.limitBytes / 1e9} GB`);
      return {};
    }),

  cleanUp: rest(
    "POST",
    "/cache/clean-up",
    "Bring the cache down to its limit now or, with `everything`, to what is needed",
  )
    .use(managing)
    .input(z.object({ everything: z.boolean().default(false) }))
    .output(z.object({ freedBytes: z.number() }))
    .mutation(async ({ ctx, input }) => {
      const freedBytes = await cleanUpNow(ctx.workspace, recordsIn(ctx.db), input.everything ? 0 : undefined);
      if (freedBytes === undefined)
        throw new UserError("A run or a backup is using the cache. Try again when it has ended.");
      if (input.everything) await audit(ctx, "emptied the cache");
      return { freedBytes };
    }),
});
