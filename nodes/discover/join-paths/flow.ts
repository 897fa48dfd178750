import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { type TablesByName, tableNamed } from "./graph";
import { keysOf, type Step } from "./route";

/** What a path's inner joins give, up to one of its tables. */
export interface Flow {
  readonly rows: number;
  /** How many of that table's rows take part, and the most that one of them does. */
  readonly reached: number;
  readonly most: number;
}

/**
 * The flow after each step. No join is made: each table passes on only how many rows arrive at each value of its next
 * key, so the cost is that of reading the tables, however many rows the path would give.
 */
export async function flowAlong({ db, tables }: Session, steps: readonly Step[], named: TablesByName): Promise<Flow[]> {
  const rowsOf = (table: string): Sql => tables.from(tableNamed(named, table));
  const stage = (place: number): Sql => ident(`stage${place}`);
  const key = (part: number): Sql => ident(`key${part}`);
  const onward = (place: number): Sql[] => {
    const next = steps[place];
    return next ? keysOf(next, "here", "there").from.map((value, part) => sql`${value} as ${key(part)}`) : [];
  };

  const stages = steps.map((step, place) => {
    const arriving = keysOf(step, "before", "here").to.map((value, part) => sql`${value} = before.${key(part)}`);
    const totals = sql`sum(before.weight) as weight, count(*) as reached, max(before.weight) as most`;
    return sql`${stage(place + 1)} as materialized (
      select ${joined([...onward(place + 1), totals])}
      from ${rowsOf(step.to)} as here join ${stage(place)} as before on ${joined(arriving, " and ")} group by all)`;
  });
  const totals = steps.map(
    (_, place) => sql`
      select ${place} as place, coalesce(sum(weight), 0)::double as rows, coalesce(sum(reached), 0)::double as reached,
        coalesce(max(most), 0)::double as most
      from ${stage(place + 1)}`,
  );
  return db.rows<Flow>(sql`
    with ${stage(0)} as (
      select ${joined(onward(0))}, count(*)::double as weight from ${rowsOf(steps[0]?.from ?? "")} as here group by all
    ), ${joined(stages)}
    select rows, reached, most from (${joined(totals, " union all ")}) order by place`);
}
