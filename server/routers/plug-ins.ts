import { settingsSchema } from "@/core/settings-schema";
import { procedure, router } from "../trpc";

export const plugIns = router({
  /** The node types that the browser's own catalog lacks, without their functions. */
  nodeTypes: procedure.query(({ ctx }) =>
    [...ctx.catalog.values()]
      .filter(({ plugIn }) => plugIn !== undefined)
      .map((spec) => {
        const { type, title, family, summary, version, role, inputs, outputs, plugIn } = spec;
        return { type, title, family, summary, version, role, inputs, outputs, plugIn, settings: settingsSchema(spec) };
      }),
  ),
});
