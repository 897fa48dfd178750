import type { Reach } from "@/core/job";
import type { Catalog } from "@/core/node";
import type { Store } from "@/engine/store";
import type { Db } from "@/prisma/client";

/** What bookkeeping works with. It runs beside the database. */
export interface Books {
  readonly db: Db;
  readonly store: Store;
  readonly catalog: Catalog;
  /** Where a project's paths lead now. It overrules a run's own record, since a folder can be moved while a run is open. */
  reach?(projectId: string): Reach;
}
