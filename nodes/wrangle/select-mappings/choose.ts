import type { Table } from "@/core/table";
import type { Workbench } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import type { ScoredRows } from "../quality/score";
import { folded, numberColumns } from "../values";
import type { Reason } from "./report";

/** Rows are checked for being part of another under the commonest patterns of empty cells. */
const MOST_PATTERNS = 64;

interface Choice {
  readonly candidates: Table;
  readonly target: Table | undefined;
  /** A relation with the columns of a lineage, and the candidates' origins. */
  readonly lineage: Sql;
  readonly scored: ScoredRows;
  readonly size: number | undefined;
  readonly identifiedBy: readonly string[];
}

/**
 * Makes the temporary table `ranked`, with a row for each candidate: its origin, `mapping`, `source`, `key`, `utility`,
 * its `rank` from 1, and the `reason` why it is left out, which is null if it is chosen.
 */
export async function chooseRows(bench: Workbench, choice: Choice): Promise<void> {
  const { db } = bench;
  const { candidates, size, identifiedBy } = choice;
  await rank(bench, choice);
  const leaveOut = (reason: Reason, ranks: Sql): Promise<void> =>
    db.run(sql`update ranked set reason = ${reason} where reason is null and rank in (${ranks})`);
  const allButBest = (group: Sql, among = sql`true`): Sql => sql`
    select rank from ranked where reason is null and ${among} qualify rank > min(rank) over (partition by ${group})`;

  await leaveOut("record", allButBest(sql`source, key`));
  await leaveOut("duplicate", allButBest(sql`cells`));
  if (identifiedBy.length > 0) {
    const cells = identifiedBy.map(
      (name) => sql`cells[${candidates.columns.findIndex((each) => each.name === name) + 1}]`,
    );
    await leaveOut("identity", allButBest(joined(cells), sql`list_count([${joined(cells)}]) = ${cells.length}`));
  }
  for (const subsumed of await subsumedRows(bench)) await leaveOut("subsumed", subsumed);
  if (size !== undefined)
    await leaveOut("surplus", sql`select rank from ranked where reason is null order by rank offset ${size}`);
}

/** Marked rows come first or last whatever the weights. Of equals, the fuller row leads, and then the better mapping. */
async function rank({ db, tables }: Workbench, { candidates, target, lineage, scored }: Choice): Promise<void> {
  const scaled = scored.criteria.map(({ score }, index) => {
    const [worst, best] = [sql`min(${score}) over ()`, sql`max(${score}) over ()`];
    return sql`${scored.weights[index] ?? 0} * if(${best} > ${worst}, (${score} - ${worst}) / (${best} - ${worst}), ${score})`;
  });
  const numbers = numberColumns(candidates, [target]);
  const cells = candidates.columns.map(({ name }) => folded(ident(name), numbers.has(name)));
  await db.run(sql`
    create temporary table ranked as
    with useful as (select *, (${joined(scaled, " + ")})::decimal(18, 9) as utility from ${scored.rows}),
    placed as (
      select useful.*, cells, coalesce(mapping, _source) as mapping, coalesce(source, _source) as source, coalesce(key, _key) as key
      from useful
      join (select _source, _key, [${joined(cells)}] as cells from ${tables.from(candidates)}) using (_source, _key)
      left join ${lineage} using (_source, _key)
    ),
    merits as (select mapping, avg(utility) as merit from placed group by all)
    select placed.*, if(marked is false, 'wrong', null) as reason, row_number() over (
      order by coalesce(verdict::int, 0.5) desc, utility desc, list_count(cells) desc, merit desc, hash(source, key), _source, _key
    ) as rank
    from placed join merits using (mapping)`);
}

/** For each pattern of empty cells, a query for the rows whose values a fuller and better row has too. */
async function subsumedRows({ db }: Workbench): Promise<Sql[]> {
  const filled = sql`list_filter(range(1, len(cells) + 1), lambda slot: cells[slot] is not null)::int[]`;
  const patterns = await db.rows<{ slots: number[] }>(sql`
    select ${filled} as slots from ranked where reason is null and list_count(cells) between 1 and len(cells) - 1
    group by slots order by count(*) desc, slots limit ${MOST_PATTERNS}`);
  return patterns.map(({ slots }) => {
    const own = slots.map((slot) => sql`cells[${slot}]`);
    return sql`
      select rank from ranked where reason is null and ${joined(
        own.map((cell) => sql`${cell} is not null`),
        " and ",
      )}
      qualify list_count(cells) = ${slots.length} and rank > min(rank) over (partition by ${joined(own)})`;
  });
}
