import { readFileSync, utimesSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Digest } from "@/core/json";
import { publish, readTextIfPresent, unlessMissing, unlessMissingSync, writeTextAside } from "./atomic";
import { digestFile, digestText } from "./digest";
import { isAlive } from "./processes";

const DRAFT_NOTE = "outside-draft";
const DIGEST = /^[0-9a-f]{64}$/;

/**
 * Immutable artifacts named by the hash of their bytes, and cache entries that point at them. It is a plain folder
 * that any number of processes can share, and it is all that a compute worker needs. A step can look up thousands
 * of entries, so they are read synchronously, at a fraction of the cost.
 */
export class Store {
  constructor(readonly root: string) {}

  folder(kind: "artifacts" | "cache" | "leases" | "logs" | "scratch" | "exports" | "stamps" | "fleet"): string {
    return join(this.root, kind);
  }

  path(digest: Digest): string {
    return this.sharded("artifacts", digest);
  }

  /** Moves a finished file from a scratch folder into the store. */
  async adopt(file: string): Promise<Digest> {
    const digest = await digestFile(file);
    await publish(file, this.path(digest));
    return digest;
  }

  async putJson(value: unknown): Promise<Digest> {
    const text = JSON.stringify(value);
    const digest = digestText(text);
    if (!touch(this.path(digest))) await writeTextAside(this.path(digest), text);
    return digest;
  }

  async getJson<T>(digest: Digest): Promise<T> {
    return JSON.parse(readFileSync(this.path(digest), "utf8"));
  }

  async has(digest: Digest): Promise<boolean> {
    return (await unlessMissing(stat(this.path(digest)))) !== undefined;
  }

  /** Commits a cache entry. */
  async remember(key: Digest, artifact: Digest): Promise<void> {
    await writeTextAside(this.sharded("cache", key), artifact);
  }

  /** The artifact that a cache entry points at. The entry counts as just used, which keeps clean-up away from it. */
  async recall(key: Digest): Promise<Digest | undefined> {
    const entry = this.sharded("cache", key);
    return touch(entry) ? unlessMissingSync(() => readFileSync(entry, "utf8")) : undefined;
  }

  /** Lends an empty folder on the store's own disk, so that what is made there can be renamed into place. */
  async withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
    await mkdir(this.folder("scratch"), { recursive: true });
    const folder = await mkdtemp(join(this.folder("scratch"), `${process.pid}-`));
    try {
      return await use(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Notes a file outside the store that `use` is making, so that it goes with this process's scratch folders if that dies. */
  removingIfKilled(file: string, use: () => Promise<void>): Promise<void> {
    return this.withScratch(async (folder) => {
      await writeFile(join(folder, DRAFT_NOTE), file);
      await use();
    });
  }

  /** Removes what processes that were killed have left behind. Only for when no worker is using the store. */
  async removeAbandonedScratch(): Promise<void> {
    for (const name of (await unlessMissing(readdir(this.folder("scratch")))) ?? []) {
      if (isAlive(Number.parseInt(name, 10))) continue;
      const folder = join(this.folder("scratch"), name);
      const draft = await readTextIfPresent(join(folder, DRAFT_NOTE));
      if (draft) await rm(draft, { force: true });
      await rm(folder, { recursive: true, force: true });
    }
  }

  private sharded(kind: "artifacts" | "cache", digest: Digest): string {
    if (!DIGEST.test(digest)) throw new Error(`"${digest}" is not a digest.`);
    return join(this.folder(kind), digest.slice(0, 2), digest);
  }
}

/** Marks a file as just used, and says whether it is there. */
function touch(path: string): boolean {
  const now = new Date();
  const touched = unlessMissingSync(() => {
    utimesSync(path, now, now);
    return true;
  });
  return touched ?? false;
}
