import { z } from "zod";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import { type Lesson, previewProgram, previewRows } from "@/nodes/clean/transform-by-example/inspect";
import { transformSettings } from "@/nodes/clean/transform-by-example/settings";
import { atTable, findTable } from "../results/find";
import { procedure, router } from "../trpc";

const lessonInput = z.object({ table: atTable, examples: atTable.optional(), settings: transformSettings });

/** What a `transform-by-example` node would do with its inputs, shown while the user types examples. */
export const transform = router({
  program: procedure.input(lessonInput).query(async ({ ctx, input, signal }) => {
    const lesson = await lessonOf(ctx.store, input);
    return withDatabase(ctx.store, (session) => previewProgram(session, lesson), signal);
  }),

  rows: procedure
    .input(lessonInput.extend({ offset: z.int().min(0), limit: z.int().min(1).max(1000) }))
    .query(async ({ ctx, input, signal }) => {
      const lesson = await lessonOf(ctx.store, input);
      return {
        offset: input.offset,
        rows: await withDatabase(ctx.store, (session) => previewRows(session, lesson, input), signal),
      };
    }),
});

async function lessonOf(store: Store, { table, examples, settings }: z.output<typeof lessonInput>): Promise<Lesson> {
  return { table: await findTable(store, table), examples: examples && (await findTable(store, examples)), settings };
}
