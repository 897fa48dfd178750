import type { Db } from "@/prisma/client";
import type { StudioHost } from "./studio-host";

/**
 * Passes on what the web server has recorded: runs that were started, answered or cancelled. The database is the
 * outbox, so none of that is lost if the worker or Temporal is down at the time.
 */
export async function relayNudges(db: Db, host: StudioHost): Promise<void> {
  for (const { id, nudges } of await db.run.findMany({
    where: { nudges: { gt: 0 } },
    select: { id: true, nudges: true },
  })) {
    await host.nudge(id);
    await db.run.updateMany({ where: { id }, data: { nudges: { decrement: nudges } } });
  }
}
