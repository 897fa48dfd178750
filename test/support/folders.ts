import { hash } from "node:crypto";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export function newFolder() {
  return realpathSync(mkdtempSync(join(tmpdir(), "sluice-test-")));
}

export function removeFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** A folder that lasts as long as the current test. */
export function testFolder() {
  const folder = newFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export function writeIn(folder: string, name: string, content: string | Uint8Array) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** By path: the time and checksum of every file in a folder, at any depth. */
export function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  const stamp = (file: string) => `${statSync(file).mtimeMs} ${hash("sha256", readFileSync(file))}`;
  return Object.fromEntries(paths.map((path) => [path, stamp(join(folder, path))]));
}
