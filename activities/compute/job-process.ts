import { plainMessageOf, UserError } from "@/core/errors";
import type { Job, JobOutcome } from "@/core/job";
import { PLUG_IN_CHANGED } from "@/core/mishaps";
import { executeJob } from "@/engine/execute/job";
import { editionFor, installPlugIns, PLUGGED_RUNNERS } from "@/engine/plug-ins/install";
import { loadPlugIns } from "@/engine/plug-ins/load";
import type { Runner } from "@/engine/runner";
import { Store } from "@/engine/store";
import { loadRunner } from "@/nodes/runners";
import type { JobOrder, JobReply } from "./protocol";

// The entry point of a process that does one job at a time for a `ProcessPool`.

const [storeRoot = "", workspace = ""] = process.argv.slice(2);
const store = new Store(storeRoot);

let plugIns: Promise<void> | undefined;
let current = new AbortController();

async function runnerFor({ step, recipe }: Job): Promise<Runner> {
  plugIns ??= loadPlugIns(workspace).then(installPlugIns);
  await plugIns;
  const runner = PLUGGED_RUNNERS.get(step.type) ?? (await loadRunner(step.type));
  // Otherwise the new code's result would be cached under the old code's key.
  if (recipe.code.endsWith(editionFor(runner.spec) ?? "")) return runner;
  throw new UserError(PLUG_IN_CHANGED);
}

async function run(order: Extract<JobOrder, { kind: "run" }>, signal: AbortSignal): Promise<JobOutcome | null> {
  try {
    const job = await store.getJson<Job>(order.job);
    return await executeJob(job, await runnerFor(job), store, signal);
  } catch (error) {
    return signal.aborted ? null : { status: "failed", error: plainMessageOf(error) };
  }
}

process.on("message", async (order: JobOrder) => {
  if (order.kind === "abort") return current.abort();
  current = new AbortController();
  const reply: JobReply = { outcome: await run(order, current.signal), residentBytes: process.memoryUsage.rss() };
  process.send?.(reply);
});

// Ctrl-C reaches the whole process group. Dying of it would look like a crash of the node, so the pool decides.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => {});
process.on("SIGHUP", () => {});
// An ordinary exit would wait for a running query.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
