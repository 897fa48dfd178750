import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Claims } from "@/core/claims";
import type { Digest } from "@/core/json";
import { unlessMissing } from "../atomic";
import { keptExports } from "../exports";
import type { Workspace } from "../workspace";
import { UseCaseZones } from "../zones/use-case";
import { references, type StoredFile, storedFiles, totalBytes } from "./inventory";

export interface CleanUpTerms {
  readonly limitBytes: number;
  /** Also removes, whatever room there is, all that is not a result of a project that still exists. */
  readonly purge: boolean;
}

/**
 * Mark and sweep. What is needed is always kept; then results and cache entries, the most recently used first, for as
 * long as they fit. Call it only with the store to yourself. Gives the number of bytes that it freed.
 */
export async function cleanUp(
  workspace: Workspace,
  claims: Claims,
  { limitBytes, purge }: CleanUpTerms,
): Promise<number> {
  const { store } = workspace;
  const artifacts = new Map((await storedFiles(store, "artifacts")).map((file) => [file.name, file]));
  const entries: (StoredFile & { digest: Digest })[] = [];
  for (const file of await storedFiles(store, "cache"))
    entries.push({ ...file, digest: await readFile(file.path, "utf8") });

  const kept = new Set<StoredFile>();
  /** What keeping these artifacts would add. */
  async function reachable(digests: readonly Digest[]): Promise<Set<StoredFile>> {
    const unkept = (names: readonly Digest[]): StoredFile[] =>
      names.flatMap((name) => artifacts.get(name) ?? []).filter((file) => !kept.has(file));
    const found = new Set(unkept(digests));
    for (const file of found) for (const next of unkept(await references(file))) found.add(next);
    return found;
  }

  // A kept export is the user's own file, of any size and kind, so it is not searched for references.
  for (const digest of await keptExports(store, workspace.root)) {
    const file = artifacts.get(digest);
    if (file) kept.add(file);
  }
  const heldByZones = await new UseCaseZones(workspace.root).heldTables();
  for (const file of await reachable([...claims.needed, ...heldByZones])) kept.add(file);
  let room = limitBytes - totalBytes(kept);
  for (const { digest } of [...claims.results, ...(purge ? [] : entries)].sort((a, b) => b.usedAt - a.usedAt)) {
    const added = await reachable([digest]);
    room -= totalBytes(added);
    if (room < 0) break;
    for (const file of added) kept.add(file);
  }

  // Entries go first, so that a crash half-way leaves none that points at nothing.
  const keptNames = new Set([...kept].map((file) => file.name));
  const removed = [...artifacts.values()].filter((file) => !kept.has(file)).sort((a, b) => b.usedAt - a.usedAt);
  for (const { path } of [...entries.filter(({ digest }) => !keptNames.has(digest)), ...removed])
    await rm(path, { force: true });
  return totalBytes(removed);
}

/** Removes the logs of all runs but these. Call it only with the store to yourself. */
export async function removeOtherLogs({ store }: Workspace, runs: ReadonlySet<string>): Promise<void> {
  for (const run of (await unlessMissing(readdir(store.folder("logs")))) ?? []) {
    if (!runs.has(run)) await rm(join(store.folder("logs"), run), { recursive: true, force: true });
  }
}
