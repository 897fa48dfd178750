import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { cellProvenance } from "@/nodes/integrate/golden-record/inspect";
import { newFolder, removeFolder } from "@/test/support/folders";
import { runNode, timed } from "./run-node";

// Golden records with provenance, beside a plain majority in SQL without any. `npx tsx bench/golden-record.ts [RECORDS]`

const RECORDS = Number(process.argv[2] ?? 1_000_000);
const COLUMNS = ["name", "email", "phone", "street", "city", "born"];

/** Four sources, each with its own habits. An entity has two records on average, and a twentieth of the cells are wrong. */
function records(): Sql {
  const about = (column: string): Sql => sql`if(hash(n, ${column}) % 20 = 0, hash(n, 1), hash(e, ${column}))`;
  const word = (seed: Sql, choices: number): Sql =>
    sql`'B' || translate(left(md5((${seed} % ${choices})::varchar), 7), '0123456789', 'aeioulnrst')`;
  return sql`
    select 'E' || e as entity_id,
      if(s = 1, family || ', ' || given, given || ' ' || family) as name,
      if(hash(n, 2) % 8 = 0, null, 'u' || ${about("email")} % 100000000 || '@example.com') as email,
      regexp_replace((2000000000 + ${about("phone")} % 7000000000)::varchar, '(...)(...)(....)', if(s = 2, '\\1.\\2.\\3', '(\\1) \\2-\\3')) as phone,
      ${about("street")} % 900 || ' ' || ${word(about("street"), 5000)} || if(s = 3, ' St', ' Street') as street,
      ${word(about("city"), 800)} as city,
      date '1950-01-01' + (${about("born")} % 20000)::int as born,
      'source' || s as _source, n as _key
    from (
      select *, ${word(sql`hash(e)`, 2000)} as given, ${word(about("name"), 50_000)} as family
      from (select n, hash(n) % ${Math.ceil(RECORDS * 0.6)} as e, hash(n, 0) % 4 as s from range(${RECORDS}) as rows(n))
    )`;
}

const folder = newFolder();
const { store } = new Workspace(folder);
try {
  const table = await withDatabase(store, ({ tables }) => tables.write(records(), { name: "records" }));
  const { outputs } = await timed(`golden-record, ${RECORDS} records`, () =>
    runNode(store, "golden-record", { records: table }),
  );
  await withDatabase(store, async (session) => {
    await timed("One cell's provenance", () =>
      cellProvenance(session, outputs.provenance as Table, { entity: "E7", column: "street" }),
    );
    const majorities = joined(COLUMNS.map((column) => sql`mode(${ident(column)})`));
    const query = sql`select entity_id, ${majorities} from ${session.tables.from(table)} group by 1`;
    await timed("Plain majority", () => session.tables.write(query, { name: "majority", sort: true }));
  });
} finally {
  removeFolder(folder);
}
