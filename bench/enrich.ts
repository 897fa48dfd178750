import { join } from "node:path";
import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { type Sql, sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import { newFolder, removeFolder } from "@/test/support/folders";
import { runNode, timed } from "./run-node";

// `join-paths` and `enrich` over two overlapping directories, beside the same two paths as plain joins with no merging
// and no provenance. Usage: npx tsx bench/enrich.ts [people]

const PEOPLE = Number(process.argv[2] ?? 1_000_000);
const folder = newFolder();
const store = new Store(join(folder, "store"));

const directory = (extra: Sql, leftOut: number): Sql => sql`
  select 'Person ' || n as name, n % 50 as dept, if(hash(n, ${leftOut}) % 10 = 0, null, n // 3) as room, ${extra}
  from range(${PEOPLE}) as people(n) where n % 5 <> ${leftOut}`;
const QUERIES = {
  depts: sql`select n as dept, 'Department ' || n as title from range(50) as depts(n)`,
  rooms: sql`select n as room, 'Building ' || n % 40 as building from range(${PEOPLE}) as rooms(n)`,
  staff: directory(sql`'p' || n || '@example.org' as email`, 0),
  phones: directory(sql`'x' || n as phone`, 1),
  joins: sql`
    from (values ('staff'), ('phones')) as a("table"),
      (values ('dept', 'depts', 'dept'), ('room', 'rooms', 'room')) as b("column", referenced_table, referenced_column)`,
};

try {
  const made: Record<string, Table> = {};
  await withDatabase(store, async ({ tables }) => {
    for (const [name, query] of Object.entries(QUERIES)) made[name] = await tables.write(query, { name });
    const from = (name: string): Sql =>
      sql`(select * exclude (_source, _key) from ${tables.from(made[name] as Table)})`;
    const path = (name: string): Sql =>
      sql`from ${from("depts")} join ${from(name)} using (dept) left join ${from("rooms")} using (room)`;
    await timed("Plain joins", () =>
      tables.write(sql`${path("staff")} union all by name ${path("phones")}`, { name: "plain" }),
    );
  });
  const { joins, ...named } = made;
  const inputs = { tables: Object.values(named), joins: joins as Table };
  const ends = { from: ["depts"], to: ["rooms"] };
  const { outputs } = await timed("join-paths", () =>
    runNode(store, "join-paths", { ...inputs, from: [], to: [] }, ends),
  );
  const { report } = await timed("enrich", () =>
    runNode(store, "enrich", { ...inputs, paths: outputs.paths as Table }),
  );
  console.log(JSON.stringify({ ...(report as object), columns: undefined }));
} finally {
  removeFolder(folder);
}
