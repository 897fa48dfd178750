import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { columnNames, type Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { idents, joined, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { newFolder, removeFolder } from "@/test/support/folders";
import { KINDS, type Population, pairScores, people } from "@/test/support/populations";
import { runNode, timed } from "./run-node";

// Entity resolution on generated tables, with no answers, beside the baseline of merging rows that are equal but for
// letter case and punctuation. After `npm run build`: `npx tsx bench/resolve.ts [PEOPLE…]`
// With no argument it measures each kind of data at 5,000 records; otherwise, tables of so many people.

const folder = newFolder();
const { store } = new Workspace(join(folder, ".sluice"));

async function stored(name: string, rows: readonly object[]): Promise<Table> {
  const file = join(folder, `${name}.json`);
  await writeFile(file, rows.map((row) => JSON.stringify(row)).join("\n"));
  const columns = joined(Object.keys(rows[0] ?? {}).map((column) => sql`${column}: 'varchar'`));
  const query = sql`select *, ${name} as _source, id as _key from read_json(${file}, columns = {${columns}})`;
  return withDatabase(store, ({ tables }) => tables.write(query, { name, key: "id" }));
}

async function measure(kind: string, { sources, truth, duplicateFree }: Population): Promise<void> {
  const records: Table[] = [];
  for (const [name, rows] of Object.entries(sources)) records.push(await stored(name, rows));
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

const sizes = process.argv.slice(2).map(Number);
try {
  for (const size of sizes) await measure(`${size} people`, people(size));
  if (sizes.length === 0) for (const [kind, make] of Object.entries(KINDS)) await measure(kind, make(5000));
} finally {
  await removeFolder(folder);
}
