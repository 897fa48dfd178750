import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { readInvitation } from "@/engine/fleet/invitation";
import { Store } from "@/engine/store";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { historiesOf, peaksOf } from "@/test/support/histories";
import { TOO_LARGE, TOO_MANY_CANDIDATES } from "@/test/support/oversized";
import { TestStudio, until } from "@/test/support/studio";

// Large pipelines on Temporal, each beside one a tenth of its size: the time, the editor's calls, and how near the
// workflow comes to Temporal's limits. Arguments choose among the shapes, as in `npx tsx bench/large-pipeline.ts fan`.

const LIMITS = { events: 51_200, bytes: 50 * 2 ** 20, payloadBytes: 2 * 2 ** 20, activities: 2000, children: 2000 };
const PATIENCE_MS = 3_600_000;

const source = { id: "s0", type: "read-file", config: { path: "s0.csv" } };

/** `size` is in every query, so that no pipeline finds another's results in the cache. */
function adding(size: number, feeder: (place: number) => string): object[] {
  return Array.from({ length: size - 1 }, (_, index) => ({
    id: `s${index + 1}`,
    type: "sql",
    inputs: { tables: feeder(index) },
    config: { query: `select n + ${size + index} as n from ${feeder(index)}` },
  }));
}

function tuner(size: number): object {
  const values = Array.from({ length: size }, (_, n) => `select n + ${size + n} as n from s0`);
  return {
    id: "tune",
    type: "self-tune",
    inputs: { s0: "s0" },
    config: {
      vary: [{ node: "add", setting: "query", values }],
      goal: { kind: "sql", query: "select max(n) from sums" },
    },
    body: {
      inputs: ["s0"],
      nodes: [{ id: "add", type: "sql", inputs: { tables: "$s0" } }],
      outputs: [{ name: "sums", from: "add" }],
    },
  };
}

const SHAPES = [
  { name: "chain", most: 1000, of: (size: number) => [source, ...adding(size, (place) => `s${place}`)] },
  { name: "fan", most: 1000, of: (size: number) => [source, ...adding(size, () => "s0")] },
  { name: "candidates", most: 200, of: (size: number) => [source, tuner(size)] },
];

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function median(work: () => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  while (times.length < 5) times.push(await milliseconds(work));
  return `${times.sort((a, b) => a - b)[2]} ms`;
}

async function runToEnd({ api }: TestStudio, projectId: string): Promise<{ runId: string; seconds: number }> {
  const { id: runId } = await api.runs.start.mutate({ projectId });
  const ended = async () => (await api.runs.list.query({ projectId, limit: 1 })).find(({ endedAt }) => endedAt);
  const run = await until(ended, "the run to end", PATIENCE_MS);
  if (run?.status !== "done") throw new Error(`The run is ${run?.status}.`);
  return { runId, seconds: (Date.parse(run.endedAt ?? "") - Date.parse(run.startedAt)) / 1000 };
}

async function reportEditor({ api }: TestStudio, projectId: string, runId: string): Promise<void> {
  let { revision: base, pipeline } = await api.projects.pipeline.query({ projectId });
  const save = await median(() => api.projects.save.mutate({ projectId, base: base++, pipeline }));
  const state = await median(() => api.canvas.state.query({ projectId }));
  const status = await median(() => api.runs.get.query({ runId }));
  console.log(`  saving ${save}; every node's problems and freshness ${state}; the run's status ${status}`);
}

async function reportHistories(temporal: Client, runId: string): Promise<void> {
  let workflowId = "";
  for await (const found of temporal.workflow.list())
    if (found.workflowId.endsWith(runId)) workflowId = found.workflowId;
  const histories = await historiesOf(temporal, workflowId);
  const peaks = Object.entries(peaksOf(histories)).map(([name, peak]) => {
    const limit = LIMITS[name as keyof typeof LIMITS];
    if (peak > limit) process.exitCode = 1;
    return `${name} ${peak.toLocaleString("en-US")} of ${limit.toLocaleString("en-US")}`;
  });
  console.log(`  histories ${histories.length}; at most: ${peaks.join(", ")}`);
}

async function reportRefusals(studio: TestStudio): Promise<void> {
  for (const [name, nodes, words] of [...TOO_LARGE, ...TOO_MANY_CANDIDATES]) {
    const refusal = async () => {
      const message = await studio
        .project(nodes)
        .then((projectId) => studio.run(projectId))
        .catch(String);
      if (!String(message).includes(words)) throw new Error(`Not refused: ${name}.`);
    };
    console.log(`Refusing ${name}: ${await median(refusal)}`);
  }
}

const wanted = process.argv.slice(2);
const folder = newFolder();
writeIn(folder, "s0.csv", `n\n${Array.from({ length: 100 }, (_, n) => n).join("\n")}\n`);
const studio = await TestStudio.start(folder, { temporal: true });
try {
  const { host } = (await readInvitation(new Store(join(folder, ".sluice/store")))) ?? {};
  if (host?.kind !== "temporal") throw new Error("The studio is not on Temporal.");
  const temporal = new Client({ connection: await Connection.connect({ address: host.address }) });
  await reportRefusals(studio);
  for (const { name, most, of } of SHAPES.filter((shape) => wanted.length === 0 || wanted.includes(shape.name))) {
    for (const size of [most / 10, most]) {
      const projectId = await studio.project(of(size));
      const { runId, seconds } = await runToEnd(studio, projectId);
      const again = await runToEnd(studio, projectId);
      const each = Math.round((1000 * seconds) / size);
      console.log(
        `${name}, ${size}: ${seconds.toFixed(1)} s, ${each} ms each; unchanged ${again.seconds.toFixed(1)} s`,
      );
      await reportEditor(studio, projectId, runId);
      await reportHistories(temporal, runId);
    }
  }
  await temporal.connection.close();
} finally {
  await studio.stop();
  removeFolder(folder);
}
