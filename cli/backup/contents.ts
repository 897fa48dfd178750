import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { unlessMissing } from "@/engine/atomic";
import { type Entry, PIECE_BYTES } from "./archive";
import { CONTENTS } from "./label";

/** These are in step with the database, which records each arrival in the raw zone and each token's right to a zone. */
export const ZONE_INDEXES = ["zones/raw", "zones/use-case"];

/** Nothing in these ever changes, and nothing names a file there before it is whole. So they are copied last. */
export const NAMED_BY_DIGEST = ["store/artifacts", "zones/files"];

/** What belongs to the running processes or to this disk. Without its payload key, a copy gets a task queue of its own. */
const LEFT_OUT =
  /^((sluice|temporal)\.db(-\w+)?|payload-key|lost\+found|store\/(leases|scratch|fleet|stamps|checked))$/;

/** Files that are still being written. */
const DRAFT = /^\.(sluice-\d+|draft)-[0-9a-f]{8}-/;

/**
 * The files of a workspace at and below a path in it, but for those `besides`. Links are followed, as the store may lie
 * on another disk. A file that is deleted meanwhile is passed over.
 */
export async function* entriesAt(root: string, path: string, besides: readonly string[] = []): AsyncGenerator<Entry> {
  if (LEFT_OUT.test(path) || besides.includes(path)) return;
  const found = await unlessMissing(stat(join(root, path)));
  if (found?.isFile()) yield* fileEntry(join(root, path), path);
  if (!found?.isDirectory()) return;
  for (const name of ((await unlessMissing(readdir(join(root, path)))) ?? []).sort()) {
    if (!DRAFT.test(name)) yield* entriesAt(root, path ? `${path}/${name}` : name, besides);
  }
}

/** A file as it was when opened: one that is replaced meanwhile stays whole, and a log ends where it did then. */
export async function* fileEntry(file: string, path: string): AsyncGenerator<Entry> {
  const handle = await unlessMissing(open(file));
  if (!handle) return;
  try {
    const { size, mode, mtime } = await handle.stat();
    const range = { end: size - 1, highWaterMark: Math.min(size, PIECE_BYTES), autoClose: false };
    const content = size > 0 ? handle.createReadStream(range) : Readable.from([]);
    yield { name: CONTENTS + path, size, mode: (mode & 0o777) | 0o600, mtime, content };
  } finally {
    await handle.close();
  }
}
