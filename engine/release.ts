import { join } from "node:path";
import semver from "semver";
import { UserError } from "@/core/errors";
import installed from "@/package.json";
import { readTextIfPresent, writeTextAside } from "./atomic";
import { isHeld, STUDIO_LEASE } from "./lease";
import type { Workspace } from "./workspace";

/** Names the latest release that has opened a workspace. Every release must keep this file as it is. */
export const RELEASE_FILE = "release";

export async function releaseOf({ root }: Workspace): Promise<string | undefined> {
  return (await readTextIfPresent(join(root, RELEASE_FILE)))?.trim();
}

/** A newer release may keep things in forms that this one would misread, or clean away. */
export function refuseNewer(what: string, release: string | undefined): void {
  if (!release || !semver.valid(release) || semver.lte(release, installed.version)) return;
  throw new UserError(
    `${what} was made by a newer version of Sluice (${release}; this is ${installed.version}). Upgrade Sluice to open it.`,
  );
}

/** An older studio would go on with a database that had changed under it. */
export async function refuseUpgradeInUse(workspace: Workspace): Promise<void> {
  const release = (await releaseOf(workspace)) ?? installed.version;
  if (release === installed.version || !(await isHeld(workspace.store, STUDIO_LEASE))) return;
  throw new UserError(`A studio of Sluice ${release} is running on the workspace ${workspace.root}. Stop it first.`);
}

export async function markRelease(workspace: Workspace): Promise<void> {
  if ((await releaseOf(workspace)) === installed.version) return;
  await writeTextAside(join(workspace.root, RELEASE_FILE), `${installed.version}\n`);
}
