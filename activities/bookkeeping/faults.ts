import { explain, isPassing } from "@/engine/execute/faults";
import type { Store } from "@/engine/store";
import { isBusy } from "@/prisma/client";

/**
 * The sentence for a fault of bookkeeping that would only come again. One that may pass is thrown on, so that the whole
 * turn is tried again. So is any while the database is out of reach, because recording the failure then throws too.
 */
export function lastingFault(error: unknown, store: Store): string {
  if (isPassing(error) || isBusy(error)) throw error;
  return explain(error, store);
}
