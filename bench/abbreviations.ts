import { columnsOf, type Table } from "@/core/table";
import { loadRows } from "@/engine/literal-rows";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { align } from "@/nodes/clean/abbreviation-join/align";
import { Dictionary } from "@/nodes/clean/abbreviation-join/dictionary";
import { readNames } from "@/nodes/clean/abbreviation-join/names";
import { abbreviatedNames } from "@/test/support/abbreviated-names";
import { newFolder, removeFolder } from "@/test/support/folders";
import { runNode, timed } from "./run-node";

// Joins generated names with their abbreviations, beside an estimate for comparing all pairs; then clusters both
// lists as one column. `npx tsx bench/abbreviations.ts [NAMES]`

const NAMES = Number(process.argv[2] ?? 100_000);
const SAMPLE = 300;

const { long, short, truth } = abbreviatedNames(NAMES);
const folder = newFolder();
const { store } = new Workspace(folder);

function tableOf(name: string, names: readonly string[]): Promise<Table> {
  return withDatabase(store, async ({ db, tables }) => {
    const rows = await loadRows(
      db,
      columnsOf({ name: "VARCHAR" }),
      names.map((text) => ({ name: text })),
    );
    return tables.write(sql`from ${rows}`, { name });
  });
}

function secondsForAllPairs(): number {
  const [some, others, dictionary] = [
    readNames(short.slice(0, SAMPLE)),
    readNames(long.slice(0, SAMPLE)),
    new Dictionary(),
  ];
  const start = performance.now();
  for (const one of some) for (const other of others) align(one, other, dictionary);
  return (((performance.now() - start) / 1000) * NAMES ** 2) / (some.length * others.length);
}

try {
  const inputs = { left: await tableOf("short", short), right: await tableOf("long", long) };
  const { outputs } = await timed(`abbreviation-join, ${NAMES} by ${NAMES} names`, () =>
    runNode(store, "abbreviation-join", inputs, { column: "name" }),
  );
  const pairs = await withDatabase(store, ({ db, tables }) =>
    db.rows<{ left_name: string; right_name: string }>(
      sql`select left_name, right_name from ${tables.from(outputs.pairs as Table)}`,
    ),
  );
  const right = pairs.filter((pair) => truth.get(pair.left_name) === pair.right_name).length;
  console.log(`Precision ${(right / pairs.length).toFixed(4)}, recall ${(right / truth.size).toFixed(4)}`);
  console.log(`Aligning all pairs, estimated from a sample: ${Math.round(secondsForAllPairs())} s`);

  const misspelled = long.map((name) => name.slice(0, 5) + name.slice(6));
  const table = await tableOf("spellings", [...long, ...long, ...misspelled, ...short]);
  await timed(`standardise-values, ${3 * NAMES} distinct values`, () =>
    runNode(store, "standardise-values", { table }, { column: "name" }),
  );
} finally {
  removeFolder(folder);
}
