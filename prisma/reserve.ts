import { randomBytes } from "node:crypto";
import { stat, statfs, truncate, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { DISK_FULL, isDiskFull } from "@/core/errors";

// A file beside the database holds back some of the disk, so that a node which finds it full can be recorded as failed.

const RESERVE_BYTES = 4 * 2 ** 20;
/** It is given up a little at a time, since nodes would take whatever the database does not. */
const SLICE_BYTES = 128 * 2 ** 10;
const MOST_SLICES_A_CALL = 8;

export function reserveOf(databaseFile: string): string {
  return `${databaseFile}-reserve`;
}

async function reservedBytes(databaseFile: string): Promise<number> {
  return (await stat(reserveOf(databaseFile)).catch(() => undefined))?.size ?? 0;
}

/** Fills the reserve, if the disk has plenty of room. Its bytes are random, so that no file system can compress them. */
export async function keepReserve(databaseFile: string): Promise<void> {
  if ((await reservedBytes(databaseFile)) === RESERVE_BYTES) return;
  const { bavail, bsize } = await statfs(dirname(databaseFile));
  if (bavail * bsize < 4 * RESERVE_BYTES) return;
  await writeFile(reserveOf(databaseFile), randomBytes(RESERVE_BYTES)).catch((error: unknown) => {
    // A quota can be reached on a disk that has room.
    if (!isDiskFull(error)) throw error;
  });
}

/** Tries a call on the database again, with some of the reserve, if it finds the disk full. SQLite has undone it by then. */
export async function drawingOnReserve<T>(databaseFile: string, call: () => Promise<T>): Promise<T> {
  for (let slices = 0; ; slices++) {
    try {
      return await call();
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      const bytes = await reservedBytes(databaseFile);
      if (bytes === 0 || slices === MOST_SLICES_A_CALL) throw new Error(DISK_FULL, { cause: error });
      await truncate(reserveOf(databaseFile), Math.max(0, bytes - SLICE_BYTES));
    }
  }
}
