import { z } from "zod";
import { procedure, rest, router } from "../trpc";

export const studio = router({
  health: rest("GET", "/health", "Say which host runs the pipelines")
    .output(z.object({ host: z.enum(["temporal", "in-process"]) }))
    .query(({ ctx }) => ({ host: ctx.config.host.kind })),

  info: procedure.query(({ ctx: { config, person, role } }) => ({
    host: config.host,
    folder: config.folder,
    servesTeam: config.team !== undefined,
    person,
    role,
  })),
});
