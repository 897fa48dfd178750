import { installedFile } from "@/engine/installation";
import { makeWorkspace } from "@/engine/make-workspace";
import { markRelease, refuseUpgradeInUse } from "@/engine/release";
import type { Workspace } from "@/engine/workspace";
import { connect, type Db } from "@/prisma/client";
import { migrate } from "@/prisma/migrate";
import { drawingOnReserve, keepReserve } from "@/prisma/reserve";

/** Makes the workspace if it is new, and brings its database up to date. */
export async function openWorkspace(workspace: Workspace): Promise<Db> {
  await makeWorkspace(workspace);
  await refuseUpgradeInUse(workspace);
  const { databaseFile } = workspace;
  await drawingOnReserve(databaseFile, async () => {
    await migrate(databaseFile, installedFile("prisma/migrations"));
    await markRelease(workspace);
  });
  await keepReserve(databaseFile);
  return connect(databaseFile);
}
