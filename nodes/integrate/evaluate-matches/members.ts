import type { z } from "zod";
import type { Table } from "@/core/table";
import type { RunContext } from "@/engine/runner";
import { ident, type Sql, sql } from "@/engine/sql";
import type { evaluateMatches } from "./spec";

export type EvaluateContext = RunContext<typeof evaluateMatches.inputs, z.output<typeof evaluateMatches.settings>>;

/** Makes `members`: each record, numbered `r` in the order of its origin, with the entity that it was `found` in. */
export function stageMembers({ db, tables, inputs, settings }: EvaluateContext): Promise<void> {
  const known = settings.trueEntity ? ident(settings.trueEntity) : sql`null`;
  return db.run(sql`
    create table members as
    select (row_number() over (order by _source, _key))::int as r, _source as source, _key as key,
      ${ident(settings.entity)}::varchar as found, ${known}::varchar as known
    from ${tables.from(inputs.records)}`);
}

/** A table's pairs as the numbers `a` < `b` of their records, beside its own columns. Unknown records make both null. */
export function numberedPairs({ tables }: EvaluateContext, table: Table): Sql {
  const known = sql`one.r is not null and other.r is not null`;
  return sql`(
    select if(${known}, least(one.r, other.r), null) as a, if(${known}, greatest(one.r, other.r), null) as b, listed
    from ${tables.from(table)} as listed
    left join members as one on one.source = listed.left_source::varchar and one.key = listed.left_key::varchar
    left join members as other on other.source = listed.right_source::varchar and other.key = listed.right_key::varchar)`;
}
