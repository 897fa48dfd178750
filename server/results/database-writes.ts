import { UNDONE, type WriteOutcome, type WriteReceipt } from "@/core/database-write";
import { unlessMissing } from "@/engine/atomic";
import { undoWrite } from "@/engine/databases/undo";
import type { WriteDatabaseReport } from "@/nodes/write/write-database/report";
import type { Studio } from "../studio";
import { earlierResults } from "./history";

export type DatabaseWrite = WriteOutcome &
  WriteReceipt & { readonly at: string; readonly runId: string; readonly node: string; readonly undone: boolean };

/** The writes that a node has made over its runs, the latest first. */
export async function databaseWrites(studio: Studio, projectId: string, identity: string): Promise<DatabaseWrite[]> {
  const undoings = await studio.db.event.findMany({ where: { kind: UNDONE, run: { projectId } } });
  // A run that found nothing to do reports the write before it, so the oldest report of a stamp is the one to keep.
  const byStamp = new Map<string, DatabaseWrite>();
  for (const { result, runId, node } of await earlierResults(studio, projectId, identity)) {
    const report = result.report
      ? await unlessMissing(studio.store.getJson<Partial<WriteDatabaseReport>>(result.report))
      : undefined;
    for (const outcome of report?.writes ?? []) {
      const { undo, at } = outcome;
      if (!undo || !at) continue;
      const undone = undoings.some(({ message }) => message.includes(undo.stamp));
      byStamp.set(undo.stamp, { ...outcome, ...undo, at, runId, node, undone });
    }
  }
  return [...byStamp.values()].sort((a, b) => b.at.localeCompare(a.at));
}

export async function undoDatabaseWrite(
  { db, workspace, person }: Studio,
  write: DatabaseWrite,
): Promise<{ exact: boolean }> {
  const { runId, node, stamp, table } = write;
  const outcome = await undoWrite(workspace, write);
  await db.event.create({
    data: { runId, node, kind: UNDONE, message: `${person} undid write ${stamp} to "${table}".` },
  });
  return outcome;
}
