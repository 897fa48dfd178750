import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { installedFile } from "@/engine/installation";
import { markRelease } from "@/engine/release";
import type { Workspace } from "@/engine/workspace";
import { connect, type Db } from "@/prisma/client";
import { migrate } from "@/prisma/migrate";
import { drawingOnReserve, keepReserve } from "@/prisma/reserve";

/** Makes the workspace if it is new, readable by its owner alone, and brings its database up to date. */
export async function openWorkspace(workspace: Workspace): Promise<Db> {
  const isNew = await mkdir(workspace.root, { recursive: true, mode: 0o700 });
  if (isNew) await writeFile(join(workspace.root, ".gitignore"), "*\n");
  const { databaseFile } = workspace;
  await drawingOnReserve(databaseFile, async () => {
    await migrate(databaseFile, installedFile("prisma/migrations"));
    await markRelease(workspace);
  });
  await keepReserve(databaseFile);
  return connect(databaseFile);
}
