import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openWorkspace } from "@/activities/open-workspace";
import { Workspace } from "@/engine/workspace";
import { standing } from "@/server/fleet/standing";
import { testFolder } from "../support/folders";
import { smallDisks } from "../support/small-disk";

test("with the store on a disk of its own, the health route names whichever disk is full", async () => {
  const [local, share] = [testFolder(), testFolder()];
  const db = await openWorkspace(new Workspace(testFolder()));
  const disks = await smallDisks();
  onTestFinished(async () => {
    disks.close();
    await db.$disconnect();
  });
  for (const disk of [local, share]) disks.mount(disk, 1);
  mkdirSync(disks.seen(join(share, "store")));
  symlinkSync(disks.seen(join(share, "store")), disks.seen(join(local, "store")));
  const workspace = new Workspace(disks.seen(local));

  disks.fill(local, 0);
  expect((await standing({ workspace, db })).fault).toBe("The workspace's disk is full.");
  disks.free(local);
  disks.fill(share, 0);
  expect((await standing({ workspace, db })).fault).toBe("The store's disk is full.");
});
