import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { newFolder, removeFolder } from "@/test/support/folders";
import { runNode, timed } from "./run-node";

// Imputing for a selective query, beside imputing the whole table first. The first argument is the number of rows.

const ROWS = Number(process.argv[2] ?? 500_000);
const MEASURES = 14;
const QUERY = "select avg(m1) from survey where region = 'r3' and m0 > 60";

const chance = (salt: string): Sql => sql`(hash(id, ${salt}) % 100000 / 100000)`;

/** Measures that rest on two hidden traits, with a tenth of each blanked. */
function survey(): Sql {
  const measures = Array.from({ length: MEASURES }, (_, index) => {
    const value = sql`round(60 * ${chance("a")} + ${index * 5} * pow(${chance("b")}, 2) + 10 * ${chance(`noise ${index}`)}, 1)`;
    return sql`if(${chance(`gap ${index}`)} < 0.1, null, ${value}) as ${ident(`m${index}`)}`;
  });
  return sql`select id, 'r' || hash(id) % 20 as region, ${joined(measures)} from range(${ROWS}) as ids(id)`;
}

const folder = newFolder();
const { store } = new Workspace(folder);
try {
  const table = await withDatabase(store, ({ tables }) => tables.write(survey(), { name: "survey", key: "id" }));
  async function answer(label: string, settings: object): Promise<{ value: number; seconds: number }> {
    const start = performance.now();
    const { outputs } = await timed(label, () => runNode(store, "impute", { table }, settings));
    const seconds = (performance.now() - start) / 1000;
    const value = await withDatabase(store, ({ db, tables }) =>
      db.number(sql`with survey as (from ${tables.from(outputs.table as Table)}) ${raw(QUERY)}`),
    );
    return { value, seconds };
  }
  const needed = await answer("For the query", { query: QUERY });
  const hasty = await answer("For the query, at quality 0.2", { query: QUERY, quality: 0.2 });
  const whole = await answer("The whole table", {});
  for (const [label, { value, seconds }] of Object.entries({ "Quality 1": needed, "Quality 0.2": hasty })) {
    const off = (100 * Math.abs(value / whole.value - 1)).toFixed(2);
    console.log(`${label}: ${(whole.seconds / seconds).toFixed(1)} times as fast, with an answer ${off}% off`);
  }
} finally {
  removeFolder(folder);
}
