import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readTextIfPresent, writeAside } from "./atomic";
import type { Workspace } from "./workspace";

/** A random secret that only the workspace's owner can read, made on first use. Deleting its file replaces it. */
export async function workspaceSecret(workspace: Workspace, name: "token" | "payload-key"): Promise<string> {
  const file = join(workspace.root, name);
  const known = (await readTextIfPresent(file))?.trim();
  if (known) return known;
  const secret = randomBytes(32).toString("hex");
  await writeAside(file, (draft) => writeFile(draft, secret, { mode: 0o600 }));
  return secret;
}
