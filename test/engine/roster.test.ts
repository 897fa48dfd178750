import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Roster } from "@/engine/fleet/roster";
import { Store } from "@/engine/store";
import { newFolder, removeFolder } from "../support/folders";

test("a worker that has fallen silent is dropped, and its file with it", async () => {
  const store = new Store(newFolder());
  onTestFinished(() => removeFolder(store.root));
  const roster = new Roster(store);
  const idle = { release: "1", since: new Date().toISOString(), slots: 1, jobs: [], fault: null, isStudio: false };
  const worker = (name: string) => ({ ...idle, name, done: 0, failed: 0, busySeconds: 0, residentBytes: 0 });
  await roster.answer("lost", worker("lost"));
  const folder = join(store.folder("fleet"), "joined");
  const aMinuteAgo = new Date(Date.now() - 60_000);
  utimesSync(join(folder, readdirSync(folder)[0]), aMinuteAgo, aMinuteAgo);
  await roster.answer("alive", worker("alive"));
  await roster.answer("studio", { ...worker("office"), isStudio: true });

  expect((await roster.joined()).map(({ name }) => name)).toEqual(["office", "alive"]);
  expect(readdirSync(folder)).toHaveLength(2);
});
