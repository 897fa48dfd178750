import { randomUUID } from "node:crypto";
import { lstat, rm } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { UserError } from "@/core/errors";
import { unlessMissing, writeAside } from "@/engine/atomic";
import { installedFile } from "@/engine/installation";
import { isHeld, withLease } from "@/engine/lease";
import { followLinks, isInside } from "@/engine/paths";
import type { Workspace } from "@/engine/workspace";
import { withZonesLocked } from "@/engine/zones/lock";
import installed from "@/package.json";
import { checkNotNewer } from "@/prisma/migrate";
import { drawingOnReserve } from "@/prisma/reserve";
import { snapshot } from "@/prisma/snapshot";
import { type Entry, writeArchive } from "./archive";
import { entriesAt, fileEntry, NAMED_BY_DIGEST, ZONE_INDEXES } from "./contents";
import { labelEntry } from "./label";

/**
 * Writes a workspace, which may be in use, to a new file. It is what a crash at one moment would have left, and a run
 * goes on from that. Whatever names an artifact is copied before the artifacts are, and a lease keeps clean-up away.
 */
export async function backUp(workspace: Workspace, file: string, signal?: AbortSignal): Promise<void> {
  const { root, store, databaseFile } = workspace;
  if (!(await unlessMissing(lstat(databaseFile))))
    throw new UserError(`There is no workspace at ${root}. Name one with --workspace.`);
  if (await unlessMissing(lstat(file))) throw new UserError(`"${file}" is there already. Choose another name.`);
  const destination = await followLinks(resolve(file));
  for (const folder of [root, store.root]) {
    if (isInside(await followLinks(folder), destination))
      throw new UserError("A backup cannot be kept inside its workspace. Choose another folder.");
  }
  await drawingOnReserve(databaseFile, async () => checkNotNewer(databaseFile, installedFile("prisma/migrations")));

  const lease = `backup-${randomUUID()}`;
  const write = async (draft: string): Promise<void> => {
    const copy = `${draft}.db`;
    try {
      const settled = await withZonesLocked(root, () => settledPart(workspace, copy));
      await writeArchive(draft, entries(workspace, settled, copy), signal);
    } finally {
      await rm(copy, { force: true });
    }
    if (!(await isHeld(store, lease)))
      throw new Error("The backup was held up, and the cache may have been cleaned meanwhile. Try again.");
  };
  await withLease(store, lease, () => writeAside(destination, write), signal);
}

/** Copies the database to a file and the zones' indexes into memory, as of the same moment. */
async function settledPart({ root, databaseFile }: Workspace, copy: string): Promise<Entry[]> {
  snapshot(databaseFile, copy);
  const indexes: Entry[] = [];
  for (const folder of ZONE_INDEXES) {
    for await (const entry of entriesAt(root, folder))
      indexes.push({ ...entry, content: Readable.from([await buffer(entry.content)]) });
  }
  return indexes;
}

async function* entries(
  { root, databaseFile }: Workspace,
  indexes: readonly Entry[],
  copy: string,
): AsyncGenerator<Entry> {
  yield labelEntry({ release: installed.version, madeAt: new Date().toISOString() });
  yield* fileEntry(copy, basename(databaseFile));
  yield* indexes;
  yield* entriesAt(root, "", [...ZONE_INDEXES, ...NAMED_BY_DIGEST]);
  for (const folder of NAMED_BY_DIGEST) yield* entriesAt(root, folder);
}
