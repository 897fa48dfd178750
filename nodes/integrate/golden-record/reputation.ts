import type { Database } from "@/engine/database";
import { joined, sql } from "@/engine/sql";
import { STANDING, standingOf } from "../placeholders";
import type { Field } from "./stage";

const SAMPLED_RECORDS = 50_000;

/**
 * By source: how often, over all columns, it sides with the majority where three or more sources speak and they differ.
 * It settles the ties in a column that has no such evidence of its own.
 */
export async function reputations(db: Database, fields: readonly Field[], sources: number): Promise<Float64Array> {
  const reputation = new Float64Array(sources).fill(0.5);
  if (sources < 3 || fields.length === 0) return reputation;
  const stride = 1 + Math.floor((await db.number(sql`select count(*) from records`)) / SAMPLED_RECORDS);
  const rows = await db.rows<{ s: number; share: number }>(sql`
    with claims as (
      select distinct e, s, field, lower(trim(text)) as text from (
        select e, s, unnest(range(${fields.length})) as field, unnest([${joined(fields.map(({ text }) => text))}]) as text
        from records where e % ${stride} = 0
      ) where ${standingOf(sql`text`)} = ${STANDING.real}
    ),
    backed as (select *, count(*) over (partition by e, field, text) as backers from claims),
    judged as (
      select s, backers = max(backers) over cell as with_majority from backed window cell as (partition by e, field)
      qualify max(backers) over cell > min(backers) over cell
    )
    select s, (count(*) filter (with_majority) + 1) / (count(*) + 2) as share from judged group by s`);
  for (const { s, share } of rows) reputation[s] = share;
  return reputation;
}
