import { Database } from "./database";
import type { Store } from "./store";
import { Tables } from "./tables";

export interface Session {
  readonly db: Database;
  readonly tables: Tables;
  readonly scratch: string;
}

/** Lends a fresh database on the store's tables. Aborting `signal` interrupts its query. */
export function withDatabase<T>(store: Store, use: (session: Session) => Promise<T>, signal?: AbortSignal): Promise<T> {
  return store.withScratch(async (scratch) => {
    signal?.throwIfAborted();
    const db = await Database.open(scratch);
    const interrupt = (): void => db.interrupt();
    signal?.addEventListener("abort", interrupt);
    try {
      return await use({ db, tables: new Tables(db, store, scratch), scratch });
    } finally {
      signal?.removeEventListener("abort", interrupt);
      db.close();
    }
  });
}
