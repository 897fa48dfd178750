import { chmod, lstat, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "@/core/errors";
import { unlessMissing } from "./atomic";
import type { Workspace } from "./workspace";

const OWNER_ALONE = 0o700;
const IGNORE_FILE = ".gitignore";

/** What can be in a workspace before its first use: the list of plug-ins, a link to a shared store, a mount point's own. */
const PREPARED = ["config.json", "store", "lost+found", IGNORE_FILE];

/**
 * Makes a new workspace, or one that was prepared by hand, readable by its owner alone and unseen by Git. A folder that
 * holds anything else is left as it is: it may be the user's own.
 */
export async function makeWorkspace({ root, store }: Workspace): Promise<void> {
  await mkdir(root, { recursive: true, mode: OWNER_ALONE });
  // A link leads out from under the workspace's protection.
  if ((await unlessMissing(lstat(store.root)))?.isSymbolicLink()) await unlessMissing(keepToOwner(store.root));
  const held = await readdir(root);
  if (!held.every((name) => PREPARED.includes(name))) return;
  await keepToOwner(root);
  if (!held.includes(IGNORE_FILE)) await writeFile(join(root, IGNORE_FILE), "*\n");
}

/** A volume that another account owns has the rights that its owner chose. */
async function keepToOwner(folder: string): Promise<void> {
  await chmod(folder, OWNER_ALONE).catch((error: unknown) => {
    if (codeOf(error) !== "EPERM") throw error;
  });
}
