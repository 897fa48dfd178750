import { setTimeout as sleep } from "node:timers/promises";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { TestStudio, until } from "@/test/support/studio";

// Rerunning an unchanged pipeline on Temporal, beside its first run; and how soon a cancelled query stops.

const NODES = 100;
const TRIES = 5;

function chain(): object[] {
  const steps = Array.from({ length: NODES - 1 }, (_, index) => ({
    id: `s${index + 1}`,
    type: "sql",
    inputs: { tables: `s${index}` },
    config: { query: `select n + 1 as n from s${index}` },
  }));
  return [{ id: "s0", type: "read-file", config: { path: "s0.csv" } }, ...steps];
}

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function secondsToCancel(studio: TestStudio): Promise<number> {
  const query = "select count(*) from range(100000000000) as r(n) where md5(n::text) = ''";
  const { id: runId } = await studio.api.runs.start.mutate({
    projectId: await studio.project([{ id: "slow", type: "sql", config: { query } }]),
  });
  await until(async () => (await studio.api.runs.log.query({ runId, node: "slow" })).length, "the query to start");
  await sleep(1000);
  return seconds(async () => {
    await studio.api.runs.cancel.mutate({ runId });
    // Clean-up is refused for as long as a job is at work.
    await until(() => studio.api.cache.cleanUp.mutate({}), "the query to stop");
  });
}

async function report(label: string, measure: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  while (times.length < TRIES) times.push(await measure());
  times.sort((a, b) => a - b);
  console.log(
    `${label}: median ${times[(TRIES - 1) / 2]?.toFixed(2)} s, worst of ${TRIES} ${times.at(-1)?.toFixed(2)} s`,
  );
}

const folder = newFolder();
writeIn(folder, "s0.csv", `n\n${Array.from({ length: 1000 }, (_, n) => n).join("\n")}\n`);
const studio = await TestStudio.start(folder, { temporal: true });
try {
  const projectId = await studio.project(chain());
  const run = async (): Promise<void> => {
    const { status } = await studio.run(projectId);
    if (status !== "done") throw new Error(`The run is ${status}.`);
  };
  console.log(`First run of ${NODES} nodes: ${(await seconds(run)).toFixed(2)} s`);
  await report("Unchanged rerun", () => seconds(run));
  await report("From cancelling to the query's end", () => secondsToCancel(studio));
} finally {
  await studio.stop();
  removeFolder(folder);
}
