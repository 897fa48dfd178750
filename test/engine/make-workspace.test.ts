import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { saveConnection } from "@/engine/databases/connections";
import { makeWorkspace } from "@/engine/make-workspace";
import { Workspace } from "@/engine/workspace";
import { testFolder, writeIn } from "../support/folders";

const modeOf = (path: string) => statSync(path).mode & 0o777;
const ignored = (root: string) => readFileSync(join(root, ".gitignore"), "utf8");

function folderWith(name: string) {
  const root = testFolder();
  writeIn(root, name, "{}");
  chmodSync(root, 0o755);
  return root;
}

test("a workspace that was prepared with plug-ins and a shared store is as private as a new one", async () => {
  const [root, store] = [folderWith("config.json"), join(testFolder(), "store")];
  mkdirSync(store, { mode: 0o755 });
  symlinkSync(store, join(root, "store"));
  await makeWorkspace(new Workspace(root));
  expect([modeOf(root), modeOf(store), ignored(root)]).toEqual([0o700, 0o700, "*\n"]);
});

test("a workspace that begins with a connection keeps its password from Git", async () => {
  const root = join(testFolder(), ".sluice");
  await saveConnection(new Workspace(root), { name: "crm", kind: "sqlite", file: join(testFolder(), "crm.db") });
  expect(ignored(root)).toBe("*\n");
});

test("a folder with the user's own files is left as it is", async () => {
  const root = folderWith("pipeline.json");
  await makeWorkspace(new Workspace(root));
  expect([modeOf(root), existsSync(join(root, ".gitignore"))]).toEqual([0o755, false]);
});
