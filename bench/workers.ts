import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import { DEFAULT_WORKSPACE, Workspace } from "@/engine/workspace";
import { csvOf } from "@/test/support/csv";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { adverts, people } from "@/test/support/populations";
import { TestStudio } from "@/test/support/studio";
import { TestWorker } from "@/test/support/worker";

// Three partitioned jobs on a studio that leaves all compute to its workers: with one, and with two, each held to a core
// of its own by `taskset`. Sources are read beforehand, as only the studio reads them.
// After `npm run build`: `npx tsx bench/workers.ts [--scale 1] [--job WORD]`

const TARGET = 1.6;
const ADVERTS_IN_BLOCK = 170;

type Rows = readonly Record<string, unknown>[];

interface Job {
  readonly name: string;
  /** Writes its data, and gives a pipeline whose source is `read`. */
  prepare(folder: string, scale: number): Promise<object[]>;
}

function source(folder: string, path: string, rows: Rows): object {
  writeIn(folder, path, csvOf({ columns: Object.keys(rows[0] ?? {}), rows }));
  return { id: "read", type: "read-file", config: { path, key: "id" } };
}

const JOBS: readonly Job[] = [
  {
    name: "Scoring candidate pairs",
    // Long adverts, each compared with every other of its town and of its section.
    async prepare(folder, scale) {
      const { sources, truth } = adverts(Math.round(24_000 * scale));
      const blocks = Math.ceil(truth.size / ADVERTS_IN_BLOCK);
      const thingsInBlock = Math.ceil(new Set(truth.values()).size / blocks);
      const rows = Object.values(sources)
        .flat()
        .map((row) => {
          const thing = truth.get(String(row.id)) ?? 0;
          return { ...row, town: `Town ${thing % blocks}`, section: `Section ${Math.floor(thing / thingsInBlock)}` };
        });
      const config = { blocking: ["town", "section"].map((column) => ({ keys: [{ column }] })) };
      return [
        source(folder, "adverts.csv", rows),
        { id: "match", type: "resolve-entities", inputs: { records: "read" }, config },
      ];
    },
  },
  {
    name: "Tuning candidates",
    // Each candidate matches people without one of their columns, so none can use another's work.
    async prepare(folder, scale) {
      const { sources, truth } = people(Math.round(300_000 * scale));
      const rows = Object.values(sources).flat();
      const values = ["born", "street", "email", "phone"].map((column) => [{ column, role: "ignore" }]);
      const query = `select abs(count(distinct entity_id) - ${new Set(truth.values()).size}) from records`;
      return [
        source(folder, "people.csv", rows),
        {
          id: "tune",
          type: "self-tune",
          inputs: { rows: "read" },
          config: {
            vary: [{ node: "match", setting: "columns", values }],
            goal: { kind: "sql", query, prefer: "lowest" },
          },
          body: {
            nodes: [{ id: "match", type: "resolve-entities", inputs: { records: "$rows" } }],
            inputs: ["rows"],
            outputs: [{ name: "records", from: "match" }],
          },
        },
      ];
    },
  },
  {
    name: "Profiling a collection",
    async prepare(folder, scale) {
      mkdirSync(join(folder, "tables"));
      await withDatabase(new Store(join(folder, ".scratch")), async ({ db }) => {
        for (let table = 0; table < 144 * scale; table++) {
          await db.run(sql`
            copy (
              select id, md5(lot::varchar)[:12] as code, 'user' || lot % 99991 || '@example.org' as email,
                'town ' || lot % 300 as town, lot % 1000003 / 100 as amount, lot % 97 as quantity,
                date '2000-01-01' + (lot % 9000)::int as ordered, lot % 89989 as customer
              from (select id, hash(id, ${table}) as lot from range(30000) as ids(id))
            ) to ${join(folder, "tables", `orders-${table}.parquet`)}`);
        }
      });
      return [
        { id: "read", type: "read-folder", config: { path: "tables" } },
        { id: "profile", type: "profile", inputs: { tables: "read" } },
      ];
    },
  },
];

interface Outcome {
  readonly seconds: number;
  /** The digest of every output. */
  readonly outputs: readonly string[];
}

async function run(studio: TestStudio, projectId: string, upTo?: string[]): Promise<Outcome> {
  const { id: runId } = await studio.api.runs.start.mutate({ projectId, upTo, review: false });
  for (;;) {
    await sleep(1000);
    const { status, startedAt, endedAt, nodes } = await studio.api.runs.get.query({ runId });
    if (!endedAt) continue;
    if (status !== "done") throw new Error(nodes.flatMap(({ error }) => error ?? []).join(" ") || status);
    const outputs = nodes.flatMap(({ id, outputs }) =>
      Object.entries(outputs).map(([port, { manifest }]) => `${id} ${port} ${manifest}`),
    );
    return { seconds: (Date.parse(endedAt) - Date.parse(startedAt)) / 1000, outputs: outputs.sort() };
  }
}

/** Makes a project of each job, and has its source read. */
async function prepare(folder: string, jobs: readonly Job[], scale: number): Promise<string[]> {
  mkdirSync(folder);
  const studio = await TestStudio.start(folder);
  try {
    const projects: string[] = [];
    for (const job of jobs) projects.push(await studio.project(await job.prepare(folder, scale), job.name));
    await Promise.all(projects.map((project) => run(studio, project, ["read"])));
    return projects;
  } finally {
    await studio.stop();
  }
}

/** Runs the projects one after another, in a copy of their folder. */
async function measure(prepared: string, projects: readonly string[], cores: readonly number[]): Promise<Outcome[]> {
  const folder = `${prepared}-${cores.length}`;
  cpSync(prepared, folder, { recursive: true });
  const { store } = new Workspace(join(folder, DEFAULT_WORKSPACE));
  const studio = await TestStudio.start(folder, { temporal: true, args: ["--jobs", "0"] });
  const workers: TestWorker[] = [];
  try {
    for (const core of cores) {
      const options = { args: ["--jobs", "1", "--name", `core-${core}`], through: ["taskset", "-c", String(core)] };
      workers.push(await TestWorker.start(store.root, options));
    }
    const outcomes: Outcome[] = [];
    for (const project of projects) {
      // The copy's files are checked against what was read, which is no part of the job.
      await run(studio, project, ["read"]);
      outcomes.push(await run(studio, project));
    }
    return outcomes;
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
    await studio.stop();
  }
}

const { values } = parseArgs({
  options: { scale: { type: "string", default: "1" }, job: { type: "string", default: "" } },
});
const jobs = JOBS.filter(({ name }) => name.toLowerCase().includes(values.job.toLowerCase()));
const root = newFolder();
try {
  const prepared = join(root, "data");
  const projects = await prepare(prepared, jobs, Number(values.scale));
  const [withOne, withTwo] = [await measure(prepared, projects, [0]), await measure(prepared, projects, [0, 1])];
  for (const [index, { name }] of jobs.entries()) {
    const [one, two] = [withOne[index], withTwo[index]] as [Outcome, Outcome];
    const speedUp = one.seconds / two.seconds;
    const isSame = isDeepStrictEqual(one.outputs, two.outputs);
    console.log(
      `${name}: ${one.seconds.toFixed(1)} s on one worker, ${two.seconds.toFixed(1)} s on two: ${speedUp.toFixed(2)} times as fast, ` +
        `${speedUp >= TARGET ? "meeting" : "SHORT of"} ${TARGET}. The outputs ${isSame ? "are the same" : "DIFFER"}.`,
    );
    if (!isSame || speedUp < TARGET) process.exitCode = 1;
  }
} finally {
  removeFolder(root);
}
