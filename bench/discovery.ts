import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sharedHashes } from "@/algorithms/sketch";
import { installedFile } from "@/engine/installation";
import { withDatabase } from "@/engine/session";
import { Store } from "@/engine/store";
import type { Join } from "@/nodes/discover/find-joins/report";
import { fold } from "@/nodes/discover/fold";
import { buildGraph } from "@/nodes/discover/graph/build-graph";
import { profileTable } from "@/nodes/discover/profile/profile-tables";
import type { TableProfile } from "@/nodes/discover/profile/report";
import { Chance } from "@/scripts/schemas/chance";
import { generateSchema, keyText, type Schema, storeSchema } from "@/scripts/schemas/generate";
import { times } from "@/scripts/schemas/values";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { timed } from "./run-node";

// Reading, profiling and joining a warehouse of CSV files; then the graph beside an exact comparison of all pairs.
//   npx tsx bench/discovery.ts [TABLES]

const TABLES = Number(process.argv[2] ?? 2400);
/** A pair counts if this share of one column, of at least this many values, is in the other. */
const [CONTAINED, LEAST_VALUES] = [0.8, 10];

function warehouse(): Schema {
  const whole = generateSchema(2, TABLES);
  const tables = whole.tables.slice(0, TABLES);
  const names = new Set(tables.map(({ name }) => name));
  return { tables, foreignKeys: whole.foreignKeys.filter(({ table }) => names.has(table)) };
}

async function index(folder: string, { tables, foreignKeys }: Schema): Promise<void> {
  for (const { name, columns } of tables) {
    const cells = [...columns.values()];
    const lines = times(cells[0]?.length ?? 0, (row) => cells.map((column) => column[row]).join());
    writeIn(folder, `warehouse/${name}.csv`, [[...columns.keys()].join(), ...lines].join("\n"));
  }
  const nodes = [
    { id: "tables", type: "read-folder", config: { path: "warehouse" } },
    { id: "joins", type: "find-joins", inputs: { tables: "tables" } },
    { id: "out", type: "write-file", inputs: { table: "joins" }, config: { path: "joins.jsonl" } },
  ];
  const pipeline = writeIn(folder, "pipeline.json", JSON.stringify({ version: 1, name: "Discovery", nodes }));
  function run(label: string): void {
    const start = performance.now();
    execFileSync(process.execPath, [installedFile("dist/sluice.js"), "run", pipeline], { stdio: "ignore" });
    console.log(`${label}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  run(`Reading and profiling ${tables.length} files, and finding their joins`);

  const found = readFileSync(join(folder, "joins.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line): Join => JSON.parse(line))
    .filter(({ kind }) => kind === "foreign-key")
    .map((row) =>
      keyText({
        table: row.table,
        columns: [row.column, ...row.other_columns],
        referencedTable: row.referenced_table,
        referencedColumns: [row.referenced_column, ...row.other_referenced_columns],
      }),
    );
  const truth = new Set(foreignKeys.map(keyText));
  const right = found.filter((key) => truth.has(key)).length;
  console.log(
    `  precision ${(right / found.length).toFixed(3)}, recall ${(right / truth.size).toFixed(3)} on ${truth.size} foreign keys`,
  );
  writeIn(folder, "warehouse/newcomer.csv", "n,word\n1,one\n2,two\n");
  run("After one more file");
}

/** Tables too large to be sketched whole, in threes that nest. */
function largeTables(): Schema["tables"] {
  const chance = new Chance(1);
  return times(Math.ceil(TABLES / 120), () => chance.distinct(40_000, () => chance.word(6))).flatMap((words, place) =>
    [40_000, 9000, 300].map((rows) => ({
      name: `large ${place} ${rows}`,
      columns: new Map([["word", words.slice(0, rows)]]),
    })),
  );
}

/** Every pair of text columns of which the first lies within the second. */
function exactPairs({ tables }: Pick<Schema, "tables">): string[] {
  const ids = new Map<string, number>();
  const idOf = (value: string): number => ids.get(value) ?? ids.set(value, ids.size).size - 1;
  const sets = tables.flatMap(({ name: table, columns }) =>
    [...columns].flatMap(([column, cells]) => {
      const texts = cells.flatMap((cell) => (typeof cell === "string" && /\p{L}/u.test(cell) ? fold(cell) : []));
      const values = Uint32Array.from(new Set(texts.map(idOf))).sort();
      return values.length >= LEAST_VALUES ? { table, name: `${table}.${column}`, values } : [];
    }),
  );
  return sets.flatMap((a, place) =>
    sets.slice(0, place).flatMap((b) => {
      const shared = a.table === b.table ? 0 : sharedHashes(a.values, b.values);
      return [
        ...(shared >= CONTAINED * a.values.length ? [`${a.name} ${b.name}`] : []),
        ...(shared >= CONTAINED * b.values.length ? [`${b.name} ${a.name}`] : []),
      ];
    }),
  );
}

async function compare(folder: string, small: Schema): Promise<void> {
  const schema = { ...small, tables: [...small.tables, ...largeTables()] };
  const profiles: TableProfile[] = [];
  await withDatabase(new Store(join(folder, "store")), async (session) => {
    for (const table of await storeSchema(session, schema)) profiles.push(await profileTable(session, table));
  });
  const { columns, edges } = await timed("The whole graph, from sketches", async () => buildGraph(profiles));
  const exact = await timed("All pairs of text columns, exactly", async () => exactPairs(schema));
  const nameOf = (place: number): string => `${columns[place]?.table}.${columns[place]?.column}`;
  const linked = new Set(
    edges
      .filter(({ kind }) => kind === "key" || kind === "containment")
      .map(({ from, to }) => `${nameOf(from)} ${nameOf(to)}`),
  );
  const recall = (pairs: readonly string[]): string =>
    `${(pairs.filter((pair) => linked.has(pair)).length / pairs.length).toFixed(3)} of ${pairs.length}`;
  console.log(
    `  recall of contained pairs: ${recall(exact)}; among the sampled columns, ${recall(exact.filter((pair) => pair.startsWith("large")))}`,
  );
  const partnered = new Set([...linked].map((pair) => pair.slice(0, pair.indexOf(" ", pair.indexOf(".")))));
  const contained = new Set(exact.map((pair) => pair.slice(0, pair.indexOf(" ", pair.indexOf(".")))));
  console.log(
    `  contained columns with such an edge: ${[...contained].filter((name) => partnered.has(name)).length} of ${contained.size}`,
  );
}

const folder = newFolder();
try {
  const schema = warehouse();
  await index(folder, schema);
  await compare(folder, schema);
} finally {
  removeFolder(folder);
}
