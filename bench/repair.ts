import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { newFolder, removeFolder } from "@/test/support/folders";
import { runNode, timed } from "./run-node";

// Repair of 15 columns with nothing given, beside a majority vote in SQL under rules that it is told.
// `npx tsx bench/repair.ts [ROWS]`

const ROWS = Number(process.argv[2] ?? 1_000_000);

/** By column that gets faults: the one that it follows from. */
const DETERMINANTS = {
  city: "zip",
  state: "zip",
  product: "sku",
  category: "sku",
  manager: "branch",
  region: "branch",
};

function word(seed: Sql): Sql {
  return sql`'B' || translate(left(md5((${seed})::varchar), 9), '0123456789', 'aeioulnrst')`;
}

function clean(): Sql {
  return sql`
    select 'A' || n as "order", ${word(sql`hash(n * 10 + 1) % 2000`)} || ' ' || ${word(sql`hash(n * 10 + 2) % 50000`)} as customer,
      lower(${word(sql`n`)}) || '@example.com' as email, (10000 + z * 4)::varchar as zip,
      ${word(sql`'city' || z // 4`)} as city, ${word(sql`'state' || z // 4 % 50`)} as state,
      'P-' || (1000 + p) as sku, ${word(sql`'product' || p`)} as product, ${word(sql`'category' || p % 30`)} as category,
      'BR' || (100 + b) as branch, ${word(sql`'manager' || b`)} as manager, ${word(sql`'region' || b % 8`)} as region,
      (1 + hash(n * 10 + 6) % 9)::int as quantity, (hash(n * 10 + 7) % 50000 / 100)::decimal(9, 2) as total,
      date '2020-01-01' + (hash(n * 10 + 8) % 1500)::int as placed, 'orders' as _source, n as _key
    from (
      select n, hash(n * 10 + 3) % ${Math.ceil(ROWS / 50)} as z, hash(n * 10 + 4) % 3000 as p, hash(n * 10 + 5) % 200 as b
      from range(${ROWS}) as rows(n)
    )`;
}

/** In each of six columns, a hundredth of the cells each get a typo, another row's value or none. */
function dirty(): Sql {
  const faults = Object.keys(DETERMINANTS).map((name) => {
    const [cell, at] = [ident(name), sql`(2 + hash(_key || ${name} || 1) % 7)::int`];
    return sql`case hash(_key || ${name}) % 100
      when 0 then left(${cell}, ${at}) || chr(97 + (hash(_key || ${name} || 2) % 26)::int) || substr(${cell}, ${at} + 2)
      when 1 then lag(${cell}) over () when 2 then null else ${cell} end as ${cell}`;
  });
  return sql`select * replace (${joined(faults)}) from (${clean()})`;
}

const folder = newFolder();
const { store } = new Workspace(folder);
try {
  const table = await withDatabase(store, ({ tables }) => tables.write(dirty(), { name: "orders" }));
  const { outputs } = await timed(`repair, ${ROWS} rows`, () => runNode(store, "repair", { table, reference: [] }));
  await withDatabase(store, async ({ db, tables }) => {
    const votes = Object.entries(DETERMINANTS).map(
      ([name, given]) => sql`mode(${ident(name)}) over (partition by ${ident(given)}) as ${ident(name)}`,
    );
    const voted = await timed("Majority under the true rules", () =>
      tables.write(sql`select * replace (${joined(votes)}) from ${tables.from(table)}`, { name: "voted" }),
    );
    const wrong = table.columns.map(({ name }) => sql`(${ident("a", name)} is distinct from ${ident("b", name)})::int`);
    for (const [name, result] of Object.entries({ input: table, repair: outputs.table as Table, majority: voted })) {
      const cells = await db.number(sql`
        select sum(${joined(wrong, " + ")}) from ${tables.from(result)} as a join (${clean()}) as b on a._key = b._key::varchar`);
      console.log(`Wrong cells, ${name}: ${cells}`);
    }
  });
} finally {
  removeFolder(folder);
}
