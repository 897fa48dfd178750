import { z } from "zod";
import { procedure, rest, router } from "../trpc";

export const studio = router({
  health: rest("GET", "/health", "Say which host runs the pipelines")
    .output(z.object({ host: z.enum(["temporal", "in-process"]) }))
    .query(({ ctx }) => ({ host: ctx.config.host.kind })),

  info: procedure.query(({ ctx }) => ({ host: ctx.config.host, folder: ctx.config.folder, person: ctx.person })),
});
