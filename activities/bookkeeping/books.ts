import type { Catalog } from "@/core/node";
import type { Store } from "@/engine/store";
import type { Db } from "@/prisma/client";

/** What bookkeeping works with. It runs beside the database. */
export interface Books {
  readonly db: Db;
  readonly store: Store;
  readonly catalog: Catalog;
}
