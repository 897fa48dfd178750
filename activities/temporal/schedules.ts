import { type Client, ScheduleAlreadyRunning, ScheduleNotFoundError } from "@temporalio/client";
import { digestJson } from "@/engine/digest";
import type { Db } from "@/prisma/client";
import { SCHEDULE_WORKFLOW } from "@/workflows/messages";

/**
 * Gives the function that makes Temporal's schedules match the database's. A schedule's id holds a digest of its
 * terms, so a change is one deletion and one creation, and both can be repeated.
 */
export function scheduleKeeper(db: Db, client: Client, taskQueue: string): () => Promise<void> {
  const prefix = `${taskQueue}-schedule-`;
  let existing: Set<string> | undefined;

  async function listOurs(): Promise<Set<string>> {
    const ids = new Set<string>();
    for await (const { scheduleId } of client.schedule.list()) if (scheduleId.startsWith(prefix)) ids.add(scheduleId);
    return ids;
  }

  return async () => {
    existing ??= await listOurs();
    const rows = await db.schedule.findMany({ where: { project: { deletedAt: null } } });
    const wanted = new Map(rows.map((row) => [prefix + digestJson(row).slice(0, 16), row]));
    for (const id of existing) {
      if (wanted.has(id)) continue;
      await client.schedule.getHandle(id).delete().catch(unless(ScheduleNotFoundError));
      existing.delete(id);
    }
    for (const [scheduleId, { projectId, cron, timeZone }] of wanted) {
      if (existing.has(scheduleId)) continue;
      await client.schedule
        .create({
          scheduleId,
          spec: { cronExpressions: [cron], timezone: timeZone },
          action: { type: "startWorkflow", workflowType: SCHEDULE_WORKFLOW, args: [projectId], taskQueue },
          // Times that were missed while the studio was stopped fall due when it next starts.
          policies: { catchupWindow: "35 days", overlap: "SKIP" },
        })
        .catch(unless(ScheduleAlreadyRunning));
      existing.add(scheduleId);
    }
  };
}

function unless(expected: abstract new (...args: never[]) => Error): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof expected)) throw error;
  };
}
