import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Json } from "@/core/json";
import { columnNames, type Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { idents, joined, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import type { Summary } from "@/nodes/integrate/resolve-entities/results/summary";
import { newFolder, removeFolder } from "@/test/support/folders";
import { adverts, KINDS, monthOf, type Population, pairScores } from "@/test/support/populations";
import { runNode, timed } from "./run-node";

// Entity resolution on generated tables, with no answers, beside the baseline of merging rows that are equal but for
// letter case and punctuation. After `npm run build`: `npx tsx bench/resolve.ts [--kind WORD] [--reuse] [RECORDS…]`
// By default it measures every kind of data at 5,000 records. `--reuse` times the next month's run instead.

const folder = newFolder();
const { store } = new Workspace(join(folder, ".sluice"));

async function stored(name: string, rows: readonly object[]): Promise<Table> {
  const file = join(folder, `${name}.json`);
  await writeFile(file, rows.map((row) => JSON.stringify(row)).join("\n"));
  const columns = joined(Object.keys(rows[0] ?? {}).map((column) => sql`${column}: 'varchar'`));
  const query = sql`select *, ${name} as _source, id as _key from read_json(${file}, columns = {${columns}})`;
  return withDatabase(store, ({ tables }) => tables.write(query, { name, key: "id" }));
}

async function storedAll({ sources }: Population): Promise<Table[]> {
  const records: Table[] = [];
  for (const [name, rows] of Object.entries(sources)) records.push(await stored(name, rows));
  return records;
}

/** Next month's run with the comparisons of this month's, beside the same run without them. */
async function measureReuse(kind: string, population: Population): Promise<void> {
  const [first, next] = [await storedAll(monthOf(population, 0)), await storedAll(monthOf(population, 1))];
  const settings = { duplicateFree: population.duplicateFree };
  const notes = new Map<string, Json>();
  await runNode(store, "resolve-entities", { records: first }, settings, notes);
  for (const [label, memos] of [
    ["from nothing", undefined],
    ["after last month", notes],
  ] as const) {
    const result = await timed(`${kind}, ${label}`, () =>
      runNode(store, "resolve-entities", { records: next }, settings, memos),
    );
    const { summary, pairs } = result as unknown as { summary: Summary; pairs: Table };
    console.log(
      `  reused ${summary.blocking.reused} of ${summary.blocking.compared} pairs, result ${pairs.digest.slice(0, 12)}`,
    );
  }
}

async function measure(kind: string, population: Population): Promise<void> {
  const { truth, duplicateFree } = population;
  const records = await storedAll(population);
  const result = await timed(kind, () => runNode(store, "resolve-entities", { records }, { duplicateFree }));
  const resolved = (result as unknown as { records: Table }).records;
  const cells = idents(columnNames(resolved).slice(1, -1));
  const rows = await withDatabase(store, ({ db, tables }) =>
    db.rows<{ id: string; entity: string; baseline: string }>(sql`
      select id, entity_id as entity, regexp_replace(lower(concat(${cells})), '\\W', '', 'g') as baseline
      from ${tables.from(resolved)}`),
  );
  for (const method of ["entity", "baseline"] as const) {
    const { f1, joined: pairs } = pairScores(
      rows.map((row) => [row.id, row[method]]),
      truth,
    );
    console.log(`  ${method === "entity" ? "Sluice" : "Baseline"}: F1 ${f1.toFixed(3)}, ${pairs} pairs merged`);
  }
}

const { values, positionals } = parseArgs({
  options: { kind: { type: "string", default: "" }, reuse: { type: "boolean" } },
  allowPositionals: true,
});
try {
  const kinds = Object.entries({ ...KINDS, "adverts with long texts": adverts });
  for (const size of positionals.length > 0 ? positionals.map(Number) : [5000]) {
    for (const [kind, make] of kinds.filter(([name]) => name.includes(values.kind)))
      await (values.reuse ? measureReuse : measure)(`${kind}, ${size} records`, make(size));
  }
} finally {
  await removeFolder(folder);
}
