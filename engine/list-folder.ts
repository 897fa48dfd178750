import { readdir } from "node:fs/promises";
import { join } from "node:path";
import picomatch from "picomatch";
import { codeOf, UserError } from "@/core/errors";
import { count } from "@/core/words";
import { followLinks } from "./paths";

const MOST_FILES = 100_000;
/** Hidden files, the lock files of an open workbook, and what unpacking a Mac's archive leaves. */
const CLUTTER = /^(\.|~\$|__MACOSX$)/;

export const NO_PERMISSION = "You do not have permission to read it.";

type Patterns = { readonly include: readonly string[]; readonly exclude: readonly string[] };

export function matcher({ include, exclude }: Patterns): (name: string) => boolean {
  const isMatch = picomatch([...include], { ignore: [...exclude], nocase: true });
  return (name) => isMatch(name);
}

/**
 * The files under a real folder that match, the folders that could not be opened, and `all` the files, matching or not.
 * It goes no deeper than the patterns reach. Links to folders are not entered, so the walk always ends.
 */
export async function listFolder(
  root: string,
  { include, exclude }: Patterns,
  workspace: string,
): Promise<{ names: string[]; closed: { name: string; reason: string }[]; all: string[] }> {
  const realWorkspace = await followLinks(workspace);
  const depth = Math.max(...include.map((pattern) => (/\*\*|^!/.test(pattern) ? Infinity : pattern.split("/").length)));
  const isExcluded = picomatch(
    exclude.filter((pattern) => pattern.endsWith("/**")),
    { nocase: true },
  );
  const names: string[] = [];
  const closed: { name: string; reason: string }[] = [];
  const folders = [""];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((error: unknown) => {
      const reason = accessFault(error);
      if (reason === undefined) throw error;
      closed.push({ name: folder || ".", reason });
      return [];
    });
    for (const entry of entries) {
      const name = folder + entry.name;
      if (CLUTTER.test(entry.name) || join(root, name) === realWorkspace) continue;
      if (!entry.isDirectory()) names.push(name);
      else if (name.split("/").length < depth && !isExcluded(name)) folders.push(`${name}/`);
    }
    if (names.length + folders.length > MOST_FILES) {
      throw new UserError(`A folder can hold at most ${count(MOST_FILES, "file")}. Choose a smaller one.`);
    }
  }
  return {
    names: names.filter(matcher({ include, exclude })).sort(),
    closed: closed.sort((a, b) => (a.name < b.name ? -1 : 1)),
    all: names,
  };
}

/** Why something that a listing showed cannot be opened, unless the fault is the machine's. */
export function accessFault(error: unknown): string | undefined {
  if (codeOf(error) === "EACCES" || codeOf(error) === "EPERM") return NO_PERMISSION;
  return codeOf(error) === "ENOENT" ? "It is no longer there, or its name is not in UTF-8." : undefined;
}
