import { learn } from "@/algorithms/programs/learn";
import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { type Sql, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { newFolder, removeFolder } from "@/test/support/folders";
import { rowsOf, TASKS, teach } from "@/test/support/transform-tasks";
import { runNode, timed } from "./run-node";

// How long a program takes to learn, over the tests' tasks, and to apply: `npx tsx bench/transform.ts [ROWS]`.
// The baseline for applying is the same result written by hand in SQL.

const rows = Number(process.argv[2] ?? 1_000_000);

const times = Object.entries(TASKS)
  .map(([name, task]) => {
    const { examples } = teach(rowsOf(task, 1));
    const unlabelled = rowsOf(task, 2, 2000).map(({ inputs }) => inputs);
    const start = performance.now();
    learn(examples, unlabelled);
    return { name, ms: Math.round(performance.now() - start) };
  })
  .sort((one, other) => one.ms - other.ms);
console.log(
  `Learning ${times.length} tasks: median ${times[times.length >> 1]?.ms} ms, longest ${times.at(-1)?.ms} ms (${times.at(-1)?.name})`,
);

const JOBS = [
  {
    column: "person",
    examples: { "Anna Bekker": "Bekker, A.", "Omar del Rio": "Rio, O." },
    byHand: sql`regexp_replace(person, '^(.).* (\\S+)$', '\\2, \\1.')`,
  },
  {
    column: "placed",
    examples: { "25/03/2011 14:05": "Mar 25, 2011", "07/11/1999 09:30": "Nov 7, 1999" },
    byHand: sql`strftime(strptime(placed, '%d/%m/%Y %H:%M'), '%b %-d, %Y')`,
  },
  {
    column: "price",
    examples: { "EUR 12345.678": "12,345.68", "EUR 5.1": "5.10" },
    byHand: sql`format('{:,.2f}', price[5:]::double)`,
  },
];

const folder = newFolder();
const { store } = new Workspace(folder);
try {
  const word = (salt: number): Sql =>
    sql`'B' || translate((hash(n, ${salt}) % 10000000)::varchar, '0123456789', 'aeioulmnrs')`;
  const table: Table = await withDatabase(store, ({ tables }) =>
    tables.write(
      sql`
        select ${word(1)} || ' ' || ${word(2)} as person,
          strftime(timestamp '1990-01-01' + to_minutes(17 * n), '%d/%m/%Y %H:%M') as placed,
          'EUR ' || (hash(n) % 100000000) / 1000 as price, 'orders' as _source, n as _key
        from range(${rows}) as rows(n)`,
      { name: "orders" },
    ),
  );
  for (const { column, examples, byHand } of JOBS) {
    const settings = {
      column,
      into: "made",
      examples: Object.entries(examples).map(([input, output]) => ({ input, output })),
    };
    await timed(`${rows} rows of ${column}, by example`, () =>
      runNode(store, "transform-by-example", { table }, settings),
    );
    await timed(`${rows} rows of ${column}, by hand in SQL`, () =>
      withDatabase(store, ({ tables }) =>
        tables.write(sql`select *, ${byHand} as made from ${tables.from(table)}`, { name: "orders" }),
      ),
    );
  }
} finally {
  removeFolder(folder);
}
