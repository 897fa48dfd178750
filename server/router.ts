import { automation } from "./routers/automation";
import { cache } from "./routers/cache";
import { canvas } from "./routers/canvas";
import { decisions } from "./routers/decisions";
import { files } from "./routers/files";
import { inbox } from "./routers/inbox";
import { projects } from "./routers/projects";
import { results } from "./routers/results";
import { runs } from "./routers/runs";
import { studio } from "./routers/studio";
import { router } from "./trpc";

export const appRouter = router({
  automation,
  cache,
  canvas,
  decisions,
  files,
  inbox,
  projects,
  results,
  runs,
  studio,
});

export type AppRouter = typeof appRouter;
