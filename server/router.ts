import { assistant } from "./routers/assistant";
import { automation } from "./routers/automation";
import { cache } from "./routers/cache";
import { canvas } from "./routers/canvas";
import { catalogue } from "./routers/catalogue";
import { connections } from "./routers/connections";
import { decisions } from "./routers/decisions";
import { deliveries } from "./routers/deliveries";
import { files } from "./routers/files";
import { history } from "./routers/history";
import { inbox } from "./routers/inbox";
import { inspect } from "./routers/inspect";
import { landing } from "./routers/landing";
import { ontologies } from "./routers/ontologies";
import { people } from "./routers/people";
import { plugIns } from "./routers/plug-ins";
import { projects } from "./routers/projects";
import { readTokens } from "./routers/read-tokens";
import { results } from "./routers/results";
import { runs } from "./routers/runs";
import { studio } from "./routers/studio";
import { subnetworks } from "./routers/subnetworks";
import { transform } from "./routers/transform";
import { tuning } from "./routers/tuning";
import { zones } from "./routers/zones";
import { router } from "./trpc";

export const appRouter = router({
  assistant,
  automation,
  cache,
  canvas,
  catalogue,
  connections,
  decisions,
  deliveries,
  files,
  history,
  inbox,
  inspect,
  ontologies,
  people,
  plugIns,
  landing,
  projects,
  readTokens,
  results,
  runs,
  studio,
  subnetworks,
  transform,
  tuning,
  zones,
});

export type AppRouter = typeof appRouter;
