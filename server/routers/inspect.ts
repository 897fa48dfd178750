import { z } from "zod";
import { withDatabase } from "@/engine/session";
import { cellProvenance } from "@/nodes/integrate/golden-record/inspect";
import { findTable, inResult } from "../results/find";
import { procedure, router } from "../trpc";

/** The queries behind nodes' own screens. */
export const inspect = router({
  goldenCell: procedure
    .input(inResult.extend({ entity: z.string(), column: z.string() }))
    .query(async ({ ctx, input, signal }) => {
      const provenance = await findTable(ctx.store, { result: input.result, port: "provenance" });
      return withDatabase(ctx.store, (session) => cellProvenance(session, provenance, input), signal);
    }),
});
