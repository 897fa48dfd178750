import { isFloatType } from "@/core/column-kind";
import type { Column } from "@/core/table";
import type { Database } from "@/engine/database";
import { ident, joined, type Sql, sql } from "@/engine/sql";

/** The share of rows that may disagree with the others of their group. */
const MOST_ERROR = 0.02;
/** Agreement by chance must be less likely than this. */
const MOST_CHANCE = 1e-4;

export type Donor = { readonly column: string; readonly error: number };

/** The column that best settles `target`, if any does: rows that share a postcode share a town. This is hot-deck imputation. */
export async function findDonor(
  db: Database,
  sample: Sql,
  columns: readonly Column[],
  target: string,
): Promise<Donor | undefined> {
  const value = ident(target);
  const others = columns.filter(({ name, type }) => name !== target && !isFloatType(type));
  if (others.length === 0) return undefined;
  // Each row after the first of its group is a test, and those that side with the commonest value pass it.
  const trials = others.map(
    ({ name }) => sql`
      select ${name} as "column", sum(size - 1) as tests, sum(size - agreeing) as failures, sum(if(size > 1, size, 0)) as covered
      from (
        select sum(n) as size, max(n) as agreeing
        from (select ${ident(name)} as k, count(*) as n from known where ${ident(name)} is not null group by ${ident(name)}, ${value})
        group by k
      )`,
  );
  const [best] = await db.rows<Donor>(sql`
    with known as materialized (from ${sample} where ${value} is not null),
    chance as (select max(n) / sum(n) as agreement from (select count(*) as n from known group by ${value}))
    select "column", failures / tests as error from (${joined(trials, " union all ")}) as trials, chance
    where tests > 0 and error <= least(${MOST_ERROR}, (1 - agreement) / 10) and pow(agreement, tests - failures) < ${MOST_CHANCE}
    order by covered - 10 * failures desc, "column" limit 1`);
  return best;
}

/** For each value of the donor column, the value of `target` that more than half of its rows hold. */
export function donationsSql(rows: Sql, donor: string, target: string): Sql {
  return sql`(
    select k, v from (
      select ${ident(donor)} as k, ${ident(target)}::varchar as v, count(*) as n from ${rows}
      where ${ident(donor)} is not null and ${ident(target)} is not null group by 1, 2
    ) qualify 2 * n > sum(n) over (partition by k))`;
}
