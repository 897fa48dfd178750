import { execFileSync } from "node:child_process";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { startWorker } from "@/activities/worker";
import { backUp } from "@/cli/backup/back-up";
import { writeTextAside } from "@/engine/atomic";
import { DEFAULT_WORKSPACE } from "@/engine/workspace";
import { version } from "@/package.json";
import { openStudio } from "@/server/studio";
import { contentsOf } from "./contents";
import { FILES, PIPELINE_FILE } from "./files";
import { fill } from "./fill";

// `npm run release-workspace` keeps a workspace of this release among the tests, for every later one to open.

/** Runs record their folder, so it has a name that says nothing of the machine. */
const FOLDER = "/tmp/sluice-release";
const FIXTURE = join("test/backup/fixtures", version);

process.env.SLUICE_USER = "owner";

async function make(): Promise<void> {
  for (const [name, text] of Object.entries({ ...FILES, "pipeline.json": JSON.stringify(PIPELINE_FILE, null, 2) }))
    await writeTextAside(join(FOLDER, name), text);
  execFileSync(process.execPath, ["dist/sluice.js", "run", join(FOLDER, "pipeline.json"), "--no-review"]);

  const workspace = join(FOLDER, DEFAULT_WORKSPACE);
  const config = { folder: FOLDER, workspace, port: 0, host: { kind: "in-process", reason: "" } } as const;
  const stop = await startWorker(config);
  const studio = { ...openStudio(config), person: "owner", role: "admin" } as const;
  const token = await fill(studio).finally(stop);
  const contents = await contentsOf(studio);
  const backup = join(FOLDER, ".backup.tar");
  await backUp(studio.workspace, backup);

  await rm(FIXTURE, { recursive: true, force: true });
  await cp(FOLDER, join(FIXTURE, "folder"), { recursive: true, filter: (path) => !basename(path).startsWith(".") });
  await writeFile(join(FIXTURE, "backup.tar.gz"), gzipSync(await readFile(backup), { level: 9 }));
  await writeFile(join(FIXTURE, "expected.json"), `${JSON.stringify({ token, contents })}\n`);
}

await mkdir(FOLDER);
await make().finally(() => rm(FOLDER, { recursive: true }));
console.log(`Wrote ${FIXTURE}.`);
// The worker's idle job processes end with this one.
process.exit();
