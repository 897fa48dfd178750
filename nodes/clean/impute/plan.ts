import type { Table } from "@/core/table";
import { count } from "@/core/words";
import type { Workbench } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { FILLS, type Filler, UNTOUCHED } from "./filler";
import type { Needs } from "./query-needs";
import type { ColumnReport } from "./report";

/** The incomplete rows that may still reach the answer, with the filter's columns filled as far as they have been. */
const OPEN = ident("sluice", "open");
export const DROPPED = ident("sluice", "dropped");

/** The cost model: learning a column takes about as long as guessing this many cells. */
const LEARNING = 50_000;
/** At the middle setting, that much time is worth this share of the answer's rows. */
const EXCHANGE = 0.05;

export interface Plan {
  readonly needs: Needs;
  /** The columns that may be filled. */
  readonly columns: readonly string[];
  /** From 0 to 1; at 1 no row is dropped. */
  readonly quality: number;
}

/**
 * Fills what a query needs, in the manner of ImputeDB. The filter's columns come first, each only in the rows that are
 * still undecided; then the other columns, in the rows that pass. At each step, the rows are dropped instead if their
 * share of the answer is not worth the time.
 */
export async function fillAsNeeded(
  bench: Workbench,
  table: Table,
  filler: Filler,
  plan: Plan,
): Promise<ColumnReport[]> {
  const { db, tables } = bench;
  const { needs, columns, quality } = plan;
  const { alias, filter } = needs;
  const steps = [...new Set([...needs.filtered, ...needs.read])].filter((name) => columns.includes(name));
  const hasGap = joined([false, ...steps.map((name) => sql`${ident(name)} is null`)], " or ");
  await db.run(sql`
    create table ${DROPPED} (_source varchar, _key varchar);
    create table ${OPEN} as from ${tables.from(table)} as ${alias} where (${hasGap}) and ${filter} is not false`);
  const { passing, passRate } = await selectivity(bench, table, needs);

  const reports: ColumnReport[] = [];
  for (const [index, column] of steps.entries()) {
    const isFiltered = needs.filtered.includes(column);
    // With OR in the filter, a row can pass while a cell that the filter names is still empty.
    const standing = !isFiltered ? sql`is true` : needs.read.includes(column) ? sql`is not false` : sql`is null`;
    const due = sql`from ${OPEN} as ${alias} where ${ident(column)} is null and ${filter} ${standing}`;
    const gaps = await db.number(sql`select count(*) ${due}`);
    if (gaps === 0) continue;
    const atStake = (isFiltered ? gaps * passRate : gaps) / Math.max(1, passing);
    if (quality < 1 && quality * atStake <= (1 - quality) * EXCHANGE * (1 + gaps / LEARNING)) {
      await db.run(sql`
        insert into ${DROPPED} select _source, _key ${due};
        create or replace table ${OPEN} as from ${OPEN} anti join ${DROPPED} using (_source, _key)`);
      const note = `${count(gaps, "row")} dropped, which is about ${Number((100 * Math.min(1, atStake)).toPrecision(2))}% of those that the query reads.`;
      reports.push({ ...UNTOUCHED, column, gaps, action: "dropped", note });
      continue;
    }
    bench.progress(`Filling "${column}"`, index / steps.length);
    reports.push(await filler.fill(column, asTheyCame(sql`(select * ${due})`, needs.filtered)));
    if (isFiltered) await takeIn(bench, table, column);
  }
  return reports;
}

/** How many rows are known to pass the filter, and their share of those on which it is decided. */
async function selectivity(
  { db, tables }: Workbench,
  table: Table,
  { alias, filter }: Needs,
): Promise<{ passing: number; passRate: number }> {
  const [{ passing = 0, decided = 0 } = {}] = await db.rows<Record<string, number>>(sql`
    select (count(*) filter (${filter}))::double as passing, count(${filter})::double as decided
    from ${tables.from(table)} as ${alias}`);
  return { passing, passRate: (passing + 1) / (decided + 1) };
}

/** Empties again the cells that were filled, so that a cell gets the same guess with a query as without. */
function asTheyCame(rows: Sql, filtered: readonly string[]): Sql {
  if (filtered.length === 0) return sql`from ${rows}`;
  const cells = filtered.map(
    (name) => sql`if(list_contains(f.filled, ${name}), null, ${ident("r", name)}) as ${ident(name)}`,
  );
  return sql`
    select r.* replace (${joined(cells)}) from ${rows} as r
    left join (select _source, _key, list("column") as filled from ${FILLS} group by all) as f
      on f._source = r._source and f._key = r._key`;
}

function takeIn({ db }: Workbench, table: Table, column: string): Promise<void> {
  const type = raw(table.columns.find(({ name }) => name === column)?.type ?? "VARCHAR");
  return db.run(sql`
    update ${OPEN} as r set ${ident(column)} = try_cast(f.after as ${type}) from ${FILLS} as f
    where f."column" = ${column} and f._source = r._source and f._key = r._key`);
}
