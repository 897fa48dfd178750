import { createWriteStream } from "node:fs";
import { chmod, mkdir, mkdtemp, open, readdir, rename, rm, rmdir, stat, utimes } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import pLimit from "p-limit";
import { codeOf, UserError } from "@/core/errors";
import { unlessMissing } from "@/engine/atomic";
import { installedFile } from "@/engine/installation";
import { isInside } from "@/engine/paths";
import { refuseNewer } from "@/engine/release";
import { Workspace } from "@/engine/workspace";
import { checkNotNewer } from "@/prisma/migrate";
import { DamagedArchive, type Entry, readArchive } from "./archive";
import { CONTENTS, type Label, readLabel } from "./label";

/** Each waits for the disk, which takes many together as quickly as one. */
const FLUSHES_AT_ONCE = 16;

/** Makes a workspace, in a folder that is new or empty, from a backup. If anything is wrong, nothing is left behind. */
export async function restore(file: string, workspace: Workspace, signal?: AbortSignal): Promise<Label> {
  if (!(await unlessMissing(stat(file)))?.isFile()) throw new UserError(`There is no backup "${file}".`);
  const { root } = workspace;
  await refuseUnlessEmpty(root);
  const made = await mkdir(root, { recursive: true, mode: 0o700 });
  // Inside the folder and not beside it, since the folder may be a mount point.
  const staging = await mkdtemp(join(root, ".restoring-"));
  try {
    const label = await unpack(file, new Workspace(staging), signal);
    await refuseUnlessEmpty(root, basename(staging));
    await chmod(root, 0o700);
    await moveIn(staging, workspace);
    return label;
  } catch (error) {
    await rm(staging, { recursive: true, force: true });
    if (made) await removeWhileEmpty(root, made);
    throw error instanceof DamagedArchive ? new UserError(`"${file}" is not a sound backup: ${error.message}.`) : error;
  }
}

async function refuseUnlessEmpty(root: string, besides?: string): Promise<void> {
  const found = await unlessMissing(stat(root));
  if (!found) return;
  if (!found.isDirectory()) throw new UserError(`${root} is not a folder.`);
  const held = (await readdir(root)).find((name) => name !== "lost+found" && name !== besides);
  if (held)
    throw new UserError(`${root} is not empty: it holds "${held}". Move it aside, or choose another --workspace.`);
}

async function unpack(file: string, { root, databaseFile }: Workspace, signal?: AbortSignal): Promise<Label> {
  let label: Label | undefined;
  const placed: string[] = [];
  for await (const entry of readArchive(file, signal)) {
    if (label) {
      placed.push(await place(entry, root));
    } else {
      label = await readLabel(entry);
      refuseNewer(`The backup "${file}"`, label.release);
    }
  }
  if (!label || !(await unlessMissing(stat(databaseFile)))) throw new DamagedArchive("it holds no database");
  checkNotNewer(databaseFile, installedFile("prisma/migrations"));
  await pLimit(FLUSHES_AT_ONCE).map(placed, flush);
  return label;
}

async function flush(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

async function place({ name, mode, mtime, content }: Entry, root: string): Promise<string> {
  const path = join(root, name.slice(CONTENTS.length));
  if (!name.startsWith(CONTENTS) || !isInside(root, dirname(path)))
    throw new DamagedArchive(`its entry "${name}" lies outside the workspace`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(content, createWriteStream(path, { flags: "wx", mode: mode & 0o777 }));
  } catch (error) {
    const isTaken = codeOf(error) === "EEXIST" || codeOf(error) === "ENOTDIR";
    throw isTaken ? new DamagedArchive(`its entry "${name}" takes the place of another`) : error;
  }
  // Clean-up goes by when an artifact was last used.
  await utimes(path, mtime, mtime);
  return path;
}

/** The database comes last, so that a workspace which has one is whole. */
async function moveIn(staging: string, { root, databaseFile }: Workspace): Promise<void> {
  const database = basename(databaseFile);
  const others = (await readdir(staging)).filter((name) => name !== database);
  for (const name of [...others, database]) await rename(join(staging, name), join(root, name));
  await rmdir(staging);
}

/** Removes `folder` and those above it up to `top`, unless something else has been put there. */
async function removeWhileEmpty(folder: string, top: string): Promise<void> {
  for (let path = folder; isInside(top, path) && (await readdir(path)).length === 0; path = dirname(path))
    await rmdir(path);
}
