import type { Table } from "@/core/table";
import { definePart, type Workbench } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { asText } from "../column-types";
import { STANDING, standingOf } from "../placeholders";

const MOST_CELLS = 1_000_000;
export const SKETCH_SIZE = 1024;
const SAMPLED_VALUES = 200;
const FREQUENT_VALUES = 20;

export type CountedValue = { readonly text: string; readonly count: number };

/** All that matching knows of a column's values. Samples are drawn by hash, so the order of rows does not matter. */
export type ColumnSample = {
  readonly rows: number;
  readonly filled: number;
  readonly distinct: number;
  /** The number of pairs of rows that hold the same value. */
  readonly equalPairs: number;
  /** A bottom-k sketch: the smallest hashes of the values, ascending, with case and punctuation ignored. */
  readonly sketch: readonly number[];
  /** The most frequent values, then a sample of the others. */
  readonly values: readonly CountedValue[];
};

type Summary = Omit<ColumnSample, "rows" | "values"> & {
  place: number;
  position: number;
  frequent: CountedValue[];
  sampled: CountedValue[];
};

/** A sample for each column of a table. Cached by table, so one new source costs one read. */
export const sampleColumns = definePart({
  name: "sample-columns",
  batchSize: 250,
  run: async (table: Table, bench) => (await sampleTables([table], bench, SAMPLED_VALUES))[0] ?? [],
});

/** The samples of several tables, of `most` values beside the frequent ones. Small ones are read together, as a query costs more than their cells do. */
export async function sampleTables(all: readonly Table[], bench: Workbench, most: number): Promise<ColumnSample[][]> {
  const samples: ColumnSample[][] = [];
  while (samples.length < all.length) {
    let cells = 0;
    const rest = all.slice(samples.length);
    const end = rest.findIndex(({ rows, columns }, index) => {
      cells += rows * columns.length;
      return index > 0 && cells > MOST_CELLS;
    });
    samples.push(...(await sampleTogether(end < 0 ? rest : rest.slice(0, end), bench, most)));
  }
  return samples;
}

async function sampleTogether(
  all: readonly Table[],
  { db, tables }: Workbench,
  most: number,
): Promise<ColumnSample[][]> {
  const samples: ColumnSample[][] = [];
  const selects: Sql[] = [];
  for (const [place, table] of all.entries()) {
    const stride = Math.max(1, Math.ceil((table.rows * table.columns.length) / MOST_CELLS));
    const kept = sql`from ${tables.from(table)} ${stride === 1 ? sql`` : sql`where hash(_key) % ${stride} = 0`}`;
    const rows = stride === 1 ? table.rows : await db.number(sql`select count(*) ${kept}`);
    const texts = table.columns.map(({ name, type }) => asText(ident(name), type));
    samples.push(texts.map(() => ({ rows, filled: 0, distinct: 0, equalPairs: 0, sketch: [], values: [] })));
    if (texts.length > 0) selects.push(sql`select ${place} as place, [${joined(texts)}] as texts ${kept}`);
  }
  if (selects.length === 0) return samples;
  const summaries = await db.rows<{ summary: string }>(sql`
    with cells as (
      select place, generate_subscripts(texts, 1) - 1 as position, unnest(texts) as cell
      from (${joined(selects, " union all ")})
    ),
    counted as (select place, position, left(trim(cell), 300) as text, count(*)::int as count from cells group by all),
    hashed as (
      select *, hash(regexp_replace(lower(strip_accents(text)), '[^\\pL\\pN]+', '', 'g')) >> 33 as folded,
        hash(text) >> 33 as exact
      from counted where ${standingOf(sql`text`)} = ${STANDING.real}
    )
    select to_json(summary)::varchar as summary from (
      select place, position, sum(count)::int as filled, count(*)::int as "distinct",
        sum(count * (count - 1.0) / 2)::double as "equalPairs",
        min(folded::int, ${SKETCH_SIZE}) as sketch,
        arg_max({text: text, count: count}, (count::ubigint << 31) + exact, ${FREQUENT_VALUES}) as frequent,
        arg_min({text: text, count: count}, (folded << 31) + exact, ${most}) as sampled
      from hashed group by place, position
    ) as summary`);

  for (const row of summaries) {
    const { place, position, frequent, sampled, ...summary } = JSON.parse(row.summary) as Summary;
    const values = [...new Map([...frequent, ...sampled].map((value) => [value.text, value])).values()];
    const ofTable = samples[place] ?? [];
    ofTable[position] = { ...summary, rows: ofTable[position]?.rows ?? 0, values };
  }
  return samples;
}
