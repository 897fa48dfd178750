import { readdir, stat } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import pLimit from "p-limit";
import picomatch from "picomatch";
import { messageOf, UserError } from "@/core/errors";
import type { Reach } from "@/core/job";
import type { Digest } from "@/core/json";
import type { FileSelection } from "@/core/node";
import { UPLOADS } from "@/core/uploads";
import { unlessMissing } from "./atomic";
import { followLinks, isInside, resolvePath } from "./paths";
import { stampedDigest } from "./stamps";
import type { Store } from "./store";

const MOST_FILES = 100_000;

export type SourceFile = {
  /** The file's path inside the folder that was selected, with `/` between its parts; or its own name. */
  readonly name: string;
  readonly path: string;
  readonly digest: Digest;
};

export type SourceFiles = {
  /** In order of name. */
  readonly files: readonly SourceFile[];
  readonly unreadable: readonly { readonly name: string; readonly reason: string }[];
};

/** The files that a source selects, each with the digest of its bytes. Hidden files and the workspace are left out. */
export async function findSourceFiles(selection: FileSelection, reach: Reach, store: Store): Promise<SourceFiles> {
  const root = await resolvePath(selection.path, reach);
  const found = await unlessMissing(stat(root));
  if (!found) throw new UserError(`There is no ${selection.kind} "${selection.path}".`);
  if (selection.kind === "file") {
    if (!found.isFile()) throw new UserError(`"${selection.path}" is not a file. To read a folder, use "read-folder".`);
    const name = basename(selection.path.replace(UPLOADS, ""));
    const digest = await stampedDigest(root, store).catch((error: unknown) => {
      throw new UserError(`"${selection.path}" cannot be read: ${messageOf(error)}`);
    });
    return { files: [{ name, path: root, digest }], unreadable: [] };
  }
  if (!found.isDirectory())
    throw new UserError(`"${selection.path}" is not a folder. To read a file, use "read-file".`);

  const names = (await namesUnder(root, await followLinks(reach.workspace))).filter(matcher(selection));
  const entries = await pLimit(8).map(names, async (name) => {
    try {
      const path = await resolvePath(selection.path === UPLOADS ? UPLOADS + name : `${selection.path}/${name}`, reach);
      if (!(await stat(path)).isFile()) throw new UserError("It is not an ordinary file.");
      return { name, path, digest: await stampedDigest(path, store) };
    } catch (error) {
      return { name, reason: messageOf(error) };
    }
  });
  return {
    files: entries.filter((entry) => entry.reason === undefined),
    unreadable: entries.filter((entry) => entry.reason !== undefined),
  };
}

/** Whether a source would read the file at this real path, if it were there. */
export async function selects(selection: FileSelection, path: string, reach: Reach): Promise<boolean> {
  const root = await resolvePath(selection.path, reach);
  if (selection.kind === "file") return root === path;
  return isInside(root, path) && matcher(selection)(relative(root, path).replaceAll(sep, "/"));
}

function matcher({ include, exclude }: Extract<FileSelection, { kind: "folder" }>): (name: string) => boolean {
  const isMatch = picomatch([...include], { ignore: [...exclude], nocase: true });
  return (name) => isMatch(name);
}

/** Links to folders are not entered, so the walk always ends. */
async function namesUnder(root: string, workspace: string): Promise<string[]> {
  const names: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      if (entry.name.startsWith(".") || join(root, folder, entry.name) === workspace) continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else names.push(folder + entry.name);
    }
    if (names.length + folders.length > MOST_FILES) {
      throw new UserError(
        `A folder can hold at most ${MOST_FILES.toLocaleString("en-US")} files. Choose a smaller one.`,
      );
    }
  }
  return names.sort();
}
