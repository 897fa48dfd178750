import { proxyActivities } from "@temporalio/workflow";
import type { BookkeepingActivities } from "@/activities/temporal/activities";

/** These fail only while the database or the store is out of reach, so they are retried until it is back. */
export const bookkeeping = proxyActivities<BookkeepingActivities>({
  // A turn reads every source file that has changed, to take its digest.
  startToCloseTimeout: "6 hours",
  heartbeatTimeout: "10 seconds",
  retry: { maximumInterval: "10 seconds" },
});
