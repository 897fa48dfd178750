import { z } from "zod";
import { differingRows } from "@/engine/row-diff";
import { withDatabase } from "@/engine/session";
import { findTables, inResult } from "../results/find";
import { procedure, router } from "../trpc";

const names = z.array(z.string());

export const tuning = router({
  /** How two candidates' tables differ. They are named as on a tuner's output `tried`. */
  differences: procedure
    .input(
      inResult.extend({
        before: names,
        after: names,
        only: z.enum(["changed", "removed", "added"]).optional(),
        limit: z.int().min(1).max(10_000),
      }),
    )
    .query(async ({ ctx, input, signal }) => {
      const tried = await findTables(ctx.store, { result: input.result, port: "tried" });
      const sides = {
        before: tried.filter(({ name }) => input.before.includes(name)),
        after: tried.filter(({ name }) => input.after.includes(name)),
      };
      return withDatabase(ctx.store, (session) => differingRows(session, sides, input), signal);
    }),
});
