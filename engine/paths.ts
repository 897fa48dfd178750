import { lstat, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UserError } from "@/core/errors";
import type { Reach } from "@/core/job";
import { UPLOADS } from "@/core/uploads";
import { unlessMissing } from "./atomic";
import { isBackup } from "./backup-file";

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The real place that a path in a pipeline names, with links followed. The file need not exist. */
export async function resolvePath(path: string, reach: Reach): Promise<string> {
  const isUpload = path.startsWith(UPLOADS);
  const root = await followLinks(isUpload ? reach.uploads : reach.base);
  const real = await followLinks(resolve(root, isUpload ? path.slice(UPLOADS.length) : withHome(path)));
  if ((isUpload || reach.confined) && !isInside(root, real)) {
    throw new UserError(`"${path}" is outside the studio's folder. Move it there, or upload it.`);
  }
  if (reach.confined && !isUpload && (await isPrivate(real, root, reach))) {
    throw new UserError(`"${path}" is hidden or belongs to the workspace, so the studio cannot use it.`);
  }
  const found = reach.confined ? await unlessMissing(stat(real)) : undefined;
  if (found?.isFile() && (await isBackup(real, found.size))) {
    throw new UserError(`"${path}" is a backup, which holds tokens and passwords, so the studio cannot use it.`);
  }
  return real;
}

/** Taken as it is written, `~/out.csv` would make a folder called `~`. */
function withHome(path: string): string {
  return path === "~" || path.startsWith("~/") ? join(homedir(), path.slice(1)) : path;
}

/** Hidden files count too: they hold other workspaces, keys and version control, and never a user's tables. */
async function isPrivate(real: string, root: string, reach: Reach): Promise<boolean> {
  const isHidden = relative(root, real)
    .split(sep)
    .some((part) => part.startsWith("."));
  return isHidden || isInside(await followLinks(reach.workspace), real);
}

/** `realpath`, for a path whose last parts may not exist yet. */
export async function followLinks(path: string): Promise<string> {
  const real = await unlessMissing(realpath(path));
  if (real !== undefined) return real;
  if (await unlessMissing(lstat(path)))
    throw new UserError(`"${basename(path)}" is a link to a file that is not there.`);
  return join(await followLinks(dirname(path)), basename(path));
}
