import { open } from "node:fs/promises";

/** The name of a backup's first entry, with which a tar file starts. */
export const BACKUP_LABEL = "sluice-backup.json";

const TAR_BLOCK_BYTES = 512;

/** Whether an ordinary file of this size is a backup, whatever its name. Hardly any other has to be opened. */
export async function isBackup(path: string, bytes: number): Promise<boolean> {
  if (bytes % TAR_BLOCK_BYTES !== 0) return false;
  // One that cannot be opened is for its reader to explain.
  const file = await open(path).catch(() => undefined);
  if (!file) return false;
  const start = Buffer.alloc(BACKUP_LABEL.length + 1);
  const { bytesRead } = await file.read(start, 0, start.length, 0).finally(() => file.close());
  return start.toString("latin1", 0, bytesRead) === `${BACKUP_LABEL}\0`;
}
