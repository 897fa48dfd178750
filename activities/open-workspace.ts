import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { installedFile } from "@/engine/installation";
import type { Workspace } from "@/engine/workspace";
import { connect, type Db } from "@/prisma/client";
import { migrate } from "@/prisma/migrate";

/** Makes the workspace if it is new, readable by its owner alone, and brings its database up to date. */
export async function openWorkspace(workspace: Workspace): Promise<Db> {
  const isNew = await mkdir(workspace.root, { recursive: true, mode: 0o700 });
  if (isNew) await writeFile(join(workspace.root, ".gitignore"), "*\n");
  await migrate(workspace.databaseFile, installedFile("prisma/migrations"));
  return connect(workspace.databaseFile);
}
