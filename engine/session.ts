import { Database } from "./database";
import type { Store } from "./store";
import { Tables } from "./tables";

/** Stored files that are not tables. One lasts as long as a result, a part's result or a memo names it. */
export type Artifacts = Pick<Store, "adopt" | "path">;

export interface Session {
  readonly db: Database;
  readonly tables: Tables;
  readonly scratch: string;
  readonly artifacts: Artifacts;
}

/** Lends a fresh database on the store's tables. Aborting `signal` interrupts its query. */
export function withDatabase<T>(store: Store, use: (session: Session) => Promise<T>, signal?: AbortSignal): Promise<T> {
  return store.withScratch(async (scratch) => {
    signal?.throwIfAborted();
    const db = await Database.open(scratch);
    const interrupt = (): void => db.interrupt();
    signal?.addEventListener("abort", interrupt);
    try {
      return await use({ db, tables: new Tables(db, store, scratch), scratch, artifacts: store });
    } finally {
      signal?.removeEventListener("abort", interrupt);
      db.close();
    }
  });
}
