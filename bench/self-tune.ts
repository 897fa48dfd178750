import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { csvOf } from "@/test/support/csv";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { people } from "@/test/support/populations";
import { SLUICE } from "@/test/support/studio";

// Nine candidates that differ in their last step, beside the shared steps run once and that step run nine times.
// The first argument is the number of people.

const PEOPLE = Number(process.argv[2] ?? 60_000);
const THRESHOLDS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

const [rows = []] = Object.values(people(PEOPLE).sources);
const columns = Object.keys(rows[0] ?? {});
const read = { id: "read", type: "read-file", config: { path: "people.csv", key: "id" } };
const tidy = { id: "tidy", type: "find-disguised-missing", config: { questions: 0 } };
const last = { id: "match", type: "resolve-entities", inputs: { records: "tidy" }, config: { questions: 0 } };

/** The seconds that each of these pipelines takes, one after another in one new workspace. */
function secondsOf(...pipelines: object[][]): number[] {
  const folder = newFolder();
  writeIn(folder, "people.csv", csvOf({ columns, rows }));
  const times = pipelines.map((nodes) => {
    writeIn(folder, "pipeline.json", JSON.stringify({ version: 1, nodes }));
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [SLUICE, "run", join(folder, "pipeline.json")]);
    if (status !== 0) throw new Error(String(stderr));
    return (performance.now() - start) / 1000;
  });
  removeFolder(folder);
  return times;
}

const common = [read, { ...tidy, inputs: { table: "read" } }];
const [shared = 0, idle = 0, step = 0] = secondsOf(common, common, [...common, last]);
const [tuned = 0] = secondsOf([
  read,
  {
    id: "tune",
    type: "self-tune",
    inputs: { rows: "read" },
    config: {
      vary: [{ node: "match", setting: "threshold", values: THRESHOLDS }],
      goal: { kind: "sql", query: `select abs(count(distinct entity_id) - ${PEOPLE}) from records`, prefer: "lowest" },
    },
    body: {
      nodes: [{ ...tidy, inputs: { table: "$rows" } }, last],
      inputs: ["rows"],
      outputs: [{ name: "records", from: "match" }],
    },
  },
]);
const baseline = shared + THRESHOLDS.length * (step - idle);
console.log(`Shared steps ${shared.toFixed(1)} s; the last step ${(step - idle).toFixed(1)} s`);
console.log(`Tuned: ${tuned.toFixed(1)} s, which is ${(tuned / baseline).toFixed(2)} of ${baseline.toFixed(1)} s`);
