import { rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Records } from "@/core/claims";
import { readTextIfPresent, unlessMissing, writeTextAside } from "../atomic";
import { withStoreAlone } from "../lease";
import type { Workspace } from "../workspace";
import { cleanUp, removeOtherLogs } from "./clean-up";
import { storedFiles, totalBytes } from "./inventory";

const DEFAULT_LIMIT_BYTES = 20e9;
const CHECK_EVERY_MS = 5 * 60_000;

const LIMIT = "cache-limit";
const LAST_CHECK = "store/checked";
const PURGE_REQUEST = "store/purge";

export async function cacheLimit({ root }: Workspace): Promise<number> {
  const bytes = Number.parseInt((await readTextIfPresent(join(root, LIMIT))) ?? "", 10);
  return bytes >= 0 ? bytes : DEFAULT_LIMIT_BYTES;
}

export async function setCacheLimit({ root }: Workspace, bytes: number): Promise<void> {
  await writeTextAside(join(root, LIMIT), `${bytes}\n`);
  await rm(join(root, LAST_CHECK), { force: true });
}

export async function cacheSize({ store }: Workspace): Promise<number> {
  return totalBytes(await storedFiles(store, "artifacts"));
}

/** Has the next clean-up remove what a purged project leaves behind. */
export function requestPurge({ root }: Workspace): Promise<void> {
  return writeTextAside(join(root, PURGE_REQUEST), "");
}

/**
 * Brings the cache down to `limitBytes` or its own limit, and prunes old runs and their logs. Gives the bytes that it
 * freed in the cache, or undefined if a run or a backup is using it.
 */
export function cleanUpNow(workspace: Workspace, records: Records, limitBytes?: number): Promise<number | undefined> {
  return withStoreAlone(workspace.store, async () => {
    const request = join(workspace.root, PURGE_REQUEST);
    const purge = (await unlessMissing(stat(request))) !== undefined;
    const terms = { limitBytes: limitBytes ?? (await cacheLimit(workspace)), purge };
    const mustSweep = purge || (await cacheSize(workspace)) > terms.limitBytes;
    const freed = mustSweep ? await cleanUp(workspace, await records.claims(), terms) : 0;
    await workspace.store.removeAbandonedScratch();
    await removeOtherLogs(workspace, await records.prune((result) => workspace.store.has(result)));
    if (purge) await rm(request);
    await writeFile(join(workspace.root, LAST_CHECK), "");
    return freed;
  });
}

/** Cheap enough to call after every run. */
export async function cleanUpIfDue(workspace: Workspace, records: Records): Promise<void> {
  const checked = await unlessMissing(stat(join(workspace.root, LAST_CHECK)));
  const isRequested = await unlessMissing(stat(join(workspace.root, PURGE_REQUEST)));
  if (isRequested || !checked || Date.now() - checked.mtimeMs > CHECK_EVERY_MS) await cleanUpNow(workspace, records);
}
