import { readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { deliver, putBack, replacedVersions } from "@/engine/exports";
import { resolvePath } from "@/engine/paths";
import { findSourceFiles } from "@/engine/source-files";
import { Workspace } from "@/engine/workspace";
import { testFolder, writeIn } from "../support/folders";

function studioFolder() {
  const root = testFolder();
  const folder = join(root, "data");
  const workspace = new Workspace(join(folder, "work"));
  writeIn(folder, "in/a.csv", "a");
  writeIn(workspace.root, "token", "secret");
  symlinkSync(writeIn(root, "private.csv", "secret"), join(folder, "in/link.csv"));
  symlinkSync(workspace.root, join(folder, "door"));
  symlinkSync(join(root, "absent.csv"), join(folder, "dangling.csv"));
  return { root, folder, store: workspace.store, reach: workspace.reach("project", folder, true) };
}

describe("in the studio", () => {
  test.each([
    "../private.csv",
    "in/../../private.csv",
    "in/link.csv",
    "work/token",
    "door/token",
    "door/new.csv",
    "dangling.csv",
    ".git/config",
    "uploads:../../token",
    "uploads:../other/a.csv",
  ])("%s is out of reach", async (path) => {
    await expect(resolvePath(path, studioFolder().reach)).rejects.toThrow(
      /outside the studio's folder|workspace|link to a file/,
    );
  });

  test("a folder gives neither the workspace's files nor what a link leads to", async () => {
    const { reach, store } = studioFolder();
    const { files, unreadable } = await findSourceFiles(
      { kind: "folder", path: ".", include: ["**"], exclude: [] },
      reach,
      store,
    );
    expect(files.map(({ name }) => name)).toEqual(["in/a.csv"]);
    expect(unreadable.map(({ name }) => name)).toEqual(["dangling.csv", "door", "in/link.csv"]);
  });
});

test("`sluice run` takes any path", async () => {
  const { root, reach } = studioFolder();
  expect(await resolvePath("in/link.csv", { ...reach, confined: false })).toBe(join(root, "private.csv"));
});

describe("an export", () => {
  test("never replaces a source, under any name, nor becomes one", async () => {
    const { folder, reach, store } = studioFolder();
    symlinkSync(join(folder, "in/a.csv"), join(folder, "alias.csv"));
    const sources = [{ kind: "folder", path: "in", include: ["**"], exclude: [] }] as const;
    for (const path of ["in/a.csv", "alias.csv", "in/new.csv"]) {
      await expect(deliver(path, (draft) => writeFile(draft, "b"), { reach, sources }, store)).rejects.toThrow(
        "among the files that this pipeline reads",
      );
    }
    expect(readFileSync(join(folder, "in/a.csv"), "utf8")).toBe("a");
  });

  test("that fails leaves the old file and nothing else", async () => {
    const { folder, reach, store } = studioFolder();
    const path = writeIn(folder, "out/t.csv", "old");
    const write = (draft: string) => writeFile(draft, "half").then(() => Promise.reject(new Error("Broke.")));
    await expect(deliver("out/t.csv", write, { reach, sources: [] }, store)).rejects.toThrow("Broke.");
    expect([readdirSync(join(folder, "out")), readFileSync(path, "utf8")]).toEqual([["t.csv"], "old"]);
  });

  test("keeps the last files that it replaced and the very first, and each can be put back", async () => {
    const { folder, reach, store } = studioFolder();
    const path = writeIn(folder, "out/t.csv", "the user's own");
    for (let turn = 1; turn <= 8; turn++)
      await deliver("out/t.csv", (draft) => writeFile(draft, `${turn}`), { reach, sources: [] }, store);
    const versions = await replacedVersions(path, store);
    expect(versions.map(({ digest }) => readFileSync(store.path(digest), "utf8"))).toEqual([
      "7",
      "6",
      "5",
      "4",
      "3",
      "the user's own",
    ]);
    await putBack(path, versions.at(-1).digest, store);
    expect(readFileSync(path, "utf8")).toBe("the user's own");
    expect(readFileSync(store.path((await replacedVersions(path, store))[0].digest), "utf8")).toBe("8");
  });
});

test("`~` is the home folder, which the studio still cannot reach", async () => {
  const [home, base] = [realpathSync(testFolder()), realpathSync(testFolder())];
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const reach = { base, uploads: join(base, ".uploads"), workspace: join(base, ".sluice"), confined: false };
  expect(await resolvePath("~/out.csv", reach)).toBe(join(home, "out.csv"));
  expect(await resolvePath("~draft.csv", reach)).toBe(join(base, "~draft.csv"));
  await expect(resolvePath("~/out.csv", { ...reach, confined: true })).rejects.toThrow("outside the studio's folder");
});
