import { readdir, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { messageOf, UserError } from "@/core/errors";
import { readTextIfPresent, unlessMissing } from "../atomic";
import { digestFile, digestJson } from "../digest";
import type { LoadedPlugIn } from "./install";

const configuration = z.strictObject({ plugIns: z.array(z.string().min(1)).default([]) });

/**
 * Imports the packages that a workspace's `config.json` names, and no others: a pipeline file can name none. Each is a
 * path from the folder that holds the workspace, or the name of a package that is installed there.
 */
export async function loadPlugIns(workspace: string): Promise<LoadedPlugIn[]> {
  const file = join(workspace, "config.json");
  const loaded: LoadedPlugIn[] = [];
  for (const name of namesIn(file, (await readTextIfPresent(file)) ?? "{}")) {
    try {
      const entry = createRequire(workspace).resolve(name);
      const folder = await folderOf(workspace, name);
      const edition = await editionOf(folder === undefined ? [entry] : await codeIn(folder));
      const { default: make } = await import(pathToFileURL(entry).href);
      if (typeof make !== "function") throw new Error("Its default export is not a function.");
      loaded.push({ name, edition, make });
    } catch (error) {
      throw new UserError(
        `The plug-in "${name}", named in ${file}, cannot be loaded. ${messageOf(error).split("\n")[0]}`,
      );
    }
  }
  return loaded;
}

function namesIn(file: string, text: string): string[] {
  try {
    return configuration.parse(JSON.parse(text.replace(/^\uFEFF/, ""))).plugIns;
  } catch (error) {
    throw new UserError(
      `${file} cannot be read. ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

/** The whole package, wherever in it the entry lies. A plug-in that is one file has none. */
async function folderOf(workspace: string, name: string): Promise<string | undefined> {
  for (const base of createRequire(workspace).resolve.paths(name) ?? []) {
    if ((await unlessMissing(stat(resolve(base, name))))?.isDirectory()) return resolve(base, name);
  }
  return undefined;
}

async function codeIn(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name)) files.push(...(await codeIn(path)));
    else if (entry.isFile() && /\.([cm]?js|json)$/.test(entry.name)) files.push(path);
  }
  return files;
}

/** It goes into cache keys, so that an edit to a plug-in is never answered with an old result. */
async function editionOf(files: readonly string[]): Promise<string> {
  const digests: string[] = [];
  for (const file of files) digests.push(await digestFile(file));
  return digestJson(digests.sort()).slice(0, 16);
}
