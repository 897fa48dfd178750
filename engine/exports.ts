import { constants } from "node:fs";
import { chmod, copyFile, readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "@/core/errors";
import type { Job } from "@/core/job";
import type { Digest } from "@/core/json";
import type { Receipt } from "@/core/result";
import { readTextIfPresent, unlessMissing, writeAside, writeTextAside } from "./atomic";
import { digestFile, digestText } from "./digest";
import { withLease } from "./lease";
import { isInside, resolvePath } from "./paths";
import { selects } from "./source-files";
import { stampedDigest } from "./stamps";
import type { Store } from "./store";

/** How many replaced versions of one file are kept, besides the file that was there before Sluice first wrote to it. */
const KEPT_VERSIONS = 5;

export type ReplacedFile = { readonly digest: Digest; readonly bytes: number; readonly replacedAt: string };

/** Has `write` make a file, then puts it in place atomically. The file that it replaces is kept, and can be put back. */
export async function deliver(
  path: string,
  write: (draft: string) => Promise<void>,
  { reach, sources }: NonNullable<Job["outside"]>,
  store: Store,
): Promise<Receipt> {
  const destination = await resolvePath(path, reach);
  for (const source of sources) {
    // A source whose own path is out of reach fails by itself.
    if ("path" in source && (await selects(source, destination, reach).catch(() => false))) {
      throw new UserError(
        `"${path}" is among the files that this pipeline reads ("${source.path}"). Write somewhere else.`,
      );
    }
  }
  return replace(destination, write, store);
}

export async function isIntact({ path, digest }: Receipt, store: Store): Promise<boolean> {
  return (await stampedDigest(path, store).catch(() => undefined)) === digest;
}

/** The kept versions of the file at a real path, the latest first. */
export async function replacedVersions(path: string, store: Store): Promise<ReplacedFile[]> {
  return (await readJournal(journal(path, store)))?.versions ?? [];
}

/** Every kept version of every file. Those of files that are gone with a purged project's uploads are let go. */
export async function keptExports(store: Store, workspace: string): Promise<Digest[]> {
  const kept: Digest[] = [];
  for (const name of (await unlessMissing(readdir(store.folder("exports")))) ?? []) {
    const file = join(store.folder("exports"), name);
    const entry = name.startsWith(".") ? undefined : await readJournal(file);
    const isPurged = entry && isInside(workspace, entry.path) && !(await unlessMissing(stat(dirname(entry.path))));
    if (!entry || isPurged) await rm(file, { force: true });
    else kept.push(...entry.versions.map(({ digest }) => digest));
  }
  return kept;
}

/** Puts a kept version back. What it replaces is kept in turn. */
export async function putBack(path: string, version: Digest, store: Store): Promise<void> {
  if (!(await replacedVersions(path, store)).some(({ digest }) => digest === version)) {
    throw new UserError("That version of the file is no longer kept.");
  }
  await withLease(store, digestText(path), () => replace(path, (draft) => copyFile(store.path(version), draft), store));
}

async function replace(path: string, write: (draft: string) => Promise<void>, store: Store): Promise<Receipt> {
  const existing = await unlessMissing(stat(path));
  if (existing && !existing.isFile()) throw new UserError(`"${path}" is not a file, so it cannot be replaced.`);
  let digest = "";
  await writeAside(path, async (draft) => {
    await store.removingIfKilled(draft, () => write(draft));
    digest = await digestFile(draft);
    if (!existing) return;
    await chmod(draft, existing.mode | 0o200);
    if (!(await isIntact({ path, digest }, store))) await keep(path, existing.size, store);
  });
  return { path, digest };
}

async function keep(path: string, bytes: number, store: Store): Promise<void> {
  const digest = await store.withScratch(async (scratch) => {
    const copy = join(scratch, "replaced");
    await copyFile(path, copy, constants.COPYFILE_FICLONE);
    await chmod(copy, 0o600);
    return store.adopt(copy);
  });
  const earlier = (await replacedVersions(path, store)).filter((version) => version.digest !== digest);
  const versions = [{ digest, bytes, replacedAt: new Date().toISOString() }, ...earlier];
  const kept = versions.filter((_, index) => index < KEPT_VERSIONS || index === versions.length - 1);
  await writeTextAside(journal(path, store), JSON.stringify({ path, versions: kept }));
}

async function readJournal(file: string): Promise<{ path: string; versions: ReplacedFile[] } | undefined> {
  const text = await readTextIfPresent(file);
  return text === undefined ? undefined : JSON.parse(text);
}

function journal(path: string, store: Store): string {
  return join(store.folder("exports"), digestText(path));
}
