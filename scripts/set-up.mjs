import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

// Makes a fresh clone runnable, and does nothing if it is. Plain JavaScript, because nothing is installed yet.

const SOURCE = [
  "activities",
  "algorithms",
  "app",
  "cli",
  "components",
  "core",
  "engine",
  "nodes",
  "prisma",
  "server",
  "workflows",
];
const CONFIGURATION = ["next.config.mjs", "postcss.config.mjs", "package.json", "scripts/build.ts"];

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(folder: string) => string[]} */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

/** @type {(command: string, announcement: string) => void} */
function npm(command, announcement) {
  console.error(announcement);
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json")) {
  // The `prepare` script builds.
  npm("ci --include=dev", "Installing Sluice's packages and building it. The first time takes a few minutes.");
} else {
  const builtAt = changedAt("dist/built");
  if ([...SOURCE.filter(existsSync).flatMap(filesIn), ...CONFIGURATION].some((path) => changedAt(path) > builtAt))
    npm("run build", "Building Sluice.");
}
