import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { readTextIfPresent } from "@/engine/atomic";
import { STUDIO_LEASE } from "@/engine/lease";
import { isAlive } from "@/engine/processes";
import { Store } from "@/engine/store";
import { writeIn } from "../folders";
import { type TestStudio, until } from "../studio";
import { type Killing, startKiller } from "./killer";
import { memorySampler, type Part } from "./memory";
import { workload } from "./workload";

const POLL_MS = 1000;

export interface SoakOptions extends Killing {
  runs: number;
  atOnce: number;
  onRunEnd?(ended: number, kills: number): void;
}

/** Gives what was wrong with a run. */
async function checkedRun(studio: TestStudio, number: number) {
  const { source, output, csv, nodes, expected } = workload(number);
  writeIn(studio.folder, source, csv);
  const { id: runId } = await studio.api.runs.start.mutate({ projectId: await studio.project(nodes, `Run ${number}`) });
  let run = await studio.api.runs.get.query({ runId });
  while (run.status === "running") run = await sleep(POLL_MS).then(() => studio.api.runs.get.query({ runId }));

  const isRight = (await readTextIfPresent(join(studio.folder, output))) === expected();
  const faults = [
    ...(run.status === "done" ? [] : [`It is ${run.status}.`]),
    ...run.nodes.flatMap(({ error }) => error ?? []),
    ...(isRight ? [] : ["Its output is wrong."]),
  ];
  return faults.map((fault) => `Run ${number}: ${fault}`);
}

/** How many queries were started more than once, going by their logs. */
function restartsIn(store: Store) {
  return readdirSync(store.folder("logs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .filter((name) => /Started sql.*Started sql/s.test(readFileSync(join(store.folder("logs"), name), "utf8"))).length;
}

/** What the killed workers have left in the store once the cache has been emptied. */
async function leftovers(studio: TestStudio, store: Store) {
  await until(() => studio.api.cache.cleanUp.mutate({ everything: true }), "the last lease to lapse");
  const leases = readdirSync(store.folder("leases")).filter((name) => name !== STUDIO_LEASE);
  const drafts = (["artifacts", "cache"] as const)
    .flatMap((kind) => readdirSync(store.folder(kind), { recursive: true, encoding: "utf8" }))
    .filter((name) => name.includes("/."));
  return [...leases, ...drafts, ...readdirSync(store.folder("scratch"))];
}

/** Has a studio on Temporal with `--jobs 0` do many runs at once, while its workers are killed and replaced. */
export async function soak(studio: TestStudio, { runs, atOnce, onRunEnd, ...killing }: SoakOptions) {
  const store = new Store(join(studio.folder, ".sluice/store"));
  const sample = memorySampler(studio);
  /** One as each run ends. */
  const memory: Record<Part, number>[] = [];
  const { killed, stop } = await startKiller(store, killing);
  const numbers = Array.from({ length: runs }, (_, number) => number);
  const results = await pLimit(atOnce)
    .map(numbers, async (number) => {
      const result = await checkedRun(studio, number);
      memory.push(sample());
      onRunEnd?.(memory.length, killed.workers);
      return result;
    })
    .finally(stop);
  return {
    faults: results.flat(),
    kills: killed.workers,
    restarts: restartsIn(store),
    leftovers: await leftovers(studio, store),
    orphans: killed.pids.filter(isAlive),
    memory,
  };
}
