import { lstatSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { codeOf, messageOf, UserError } from "@/core/errors";
import { accessFault, listFolder } from "@/engine/list-folder";
import type { Outside } from "@/engine/runner";
import type { Unreadable } from "./report";
import type { SwampSettings } from "./spec";

export type FoundFile = {
  /** Its path inside the tree, with `/` between its parts. */
  readonly file: string;
  readonly bytes: number;
  /** Changes whenever the file does. */
  readonly stamp: string;
};

export interface Tree {
  readonly root: string;
  /** In order of name. */
  readonly files: readonly FoundFile[];
  readonly unreadable: readonly Unreadable[];
}

/** Lists a tree without opening a file. Links are not followed, so nothing outside it is reached or counted twice. */
export async function crawl(outside: Outside, { path, exclude }: SwampSettings): Promise<Tree> {
  const root = await outside.resolve(path);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`There is no folder "${path}".`);
  const { names, closed } = await listFolder(root, { include: ["**"], exclude }, outside.workspace);
  const files: FoundFile[] = [];
  const unreadable = closed.map(({ name: file, reason }) => ({ file, reason }));
  for (const file of names) {
    try {
      const found = lstatSync(join(root, file));
      if (found.isFile()) files.push({ file, bytes: found.size, stamp: `${found.mtimeMs} ${found.ctimeMs}` });
      else unreadable.push({ file, reason: "It is a link, or not an ordinary file." });
    } catch (error) {
      unreadable.push({ file, reason: accessFault(error) ?? "It cannot be looked at." });
    }
  }
  return { root, files, unreadable };
}

/** Whether an error comes from the disk or the machine, not from what a file holds. */
export function isSystemFault(error: unknown): boolean {
  return /^E[A-Z]+$/.test(codeOf(error) ?? "") || /^(Out of Memory|IO) Error/.test(messageOf(error));
}

export function folderOf(file: string): string {
  return posix.dirname(file);
}

/** The extension, in lower case and without the dot; empty if there is none. */
export function typeOf(file: string): string {
  return posix.extname(file).slice(1).toLowerCase();
}
