import { DISK_FULL } from "@/core/errors";
import { extensionOf } from "@/core/file-names";
import type { Job } from "@/core/job";
import type { Json } from "@/core/json";
import { PartCache } from "@/engine/execute/parts";
import { OTHER_KIND, type SourceFile } from "@/engine/source-files";
import type { Store } from "@/engine/store";
import { folderFile } from "@/nodes/read/read-folder/folder-file";
import { fileCalls } from "@/nodes/read/read-folder/read-files";
import { FORMAT_OF_EXTENSION } from "@/nodes/read/settings";
import { readRawNode } from "@/nodes/rules/read-raw/spec";
import installed from "@/package.json";
import type { JobRunner } from "../compute/run-job";

const LANDING = "landing";

/**
 * Why a file gives no table, as a sentence; undefined if it gives one. It is read as `read-raw` would read it, in a job
 * process: a file that exhausts the memory fails alone, and the pipelines find the table in the cache.
 */
export async function readingFault(
  file: SourceFile,
  store: Store,
  runJob: JobRunner,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!Object.hasOwn(FORMAT_OF_EXTENSION, extensionOf(file.name))) return OTHER_KIND;

  const { type, version } = readRawNode;
  const settings = readRawNode.settings.parse({});
  const calls = fileCalls([file], settings);
  const code = `${type}@${version} ${installed.version}`;
  const job: Job = {
    run: LANDING,
    project: LANDING,
    step: { id: LANDING, name: LANDING, type, settings: settings as Json },
    seed: 0,
    recipe: { code, settings: "", inputs: "", files: "", decisions: "", questionsLeft: 0, state: null },
    inputs: {},
    decisions: [],
    force: false,
    subPlans: {},
    batch: { part: folderFile.name, calls },
  };
  const outcome = await runJob(await store.putJson(job), signal);
  if (outcome.status === "failed" && outcome.error.includes(DISK_FULL)) throw new Error(DISK_FULL);
  if (outcome.status === "failed") return `It cannot be read. ${outcome.error}`;
  const [read] = await new PartCache(job, store).cached(folderFile, calls);
  if (!read) throw new Error(`The reading of "${file.name}" was cleared from the cache.`);
  return read.reads.length > 0 ? undefined : `It cannot be read. ${read.skipped[0]?.reason ?? "It holds no table."}`;
}
