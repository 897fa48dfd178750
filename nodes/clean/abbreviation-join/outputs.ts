import { UserError } from "@/core/errors";
import { columnsOf, type Table } from "@/core/table";
import { count } from "@/core/words";
import { loadRows } from "@/engine/literal-rows";
import { numbered, storedColumns } from "@/engine/rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom, like } from "@/engine/tables";
import type { PairExample } from "./questions";
import { rightColumns } from "./spec";

type Context = Pick<RunContext, "id" | "db" | "tables">;

export interface Side {
  readonly table: Table;
  readonly column: string;
}

const MOST_PAIRS = 50_000_000;
const NAME_PAIRS = columnsOf({ left: "VARCHAR", right: "VARCHAR", score: "DOUBLE", evidence: "VARCHAR" });

/** Turns pairs of names into pairs of rows. */
export async function writePairs(
  context: Context,
  [left, right]: readonly [Side, Side],
  accepted: readonly PairExample[],
  doubtful: readonly PairExample[],
): Promise<Record<"pairs" | "joined" | "suggestions" | "unmatchedLeft" | "unmatchedRight", Table>> {
  const { id, db, tables } = context;
  const origin = sql`${id} as _source, ${keyFrom([sql`l._source`, sql`l._key`, sql`r._source`, sql`r._key`])} as _key`;
  const write = (columns: Sql, names: Sql): Promise<Table> =>
    tables.write(
      sql`
        select ${columns}, ${origin} from ${names} as p
        join ${tables.from(left.table)} as l on ${ident("l", left.column)}::varchar = p."left"
        join ${tables.from(right.table)} as r on ${ident("r", right.column)}::varchar = p."right"`,
      { name: id, sort: true },
    );
  const ofPair = sql`
    l._key as left_key, r._key as right_key, p.score, p."left" as left_name, p."right" as right_name, p.evidence`;
  const ofRows = joined([
    ...left.table.columns.map(({ name }) => ident("l", name)),
    ...rightColumns(left.table, right.table).map(({ name, from }) => sql`${ident("r", from)} as ${ident(name)}`),
  ]);

  const [sure, unsure] = [await loadRows(db, NAME_PAIRS, accepted), await loadRows(db, NAME_PAIRS, doubtful)];
  await refuseExplosion(context, left, right, sql`(from ${sure} union all from ${unsure})`);
  return {
    pairs: await write(ofPair, sure),
    joined: await write(ofRows, sure),
    suggestions: await write(ofPair, unsure),
    unmatchedLeft: await writeUnmatched(context, left, sql`select "left" from ${sure}`),
    unmatchedRight: await writeUnmatched(context, right, sql`select "right" from ${sure}`),
  };
}

async function refuseExplosion({ db, tables }: Context, left: Side, right: Side, names: Sql): Promise<void> {
  const uses = ({ table, column }: Side): Sql =>
    sql`(select ${ident(column)}::varchar as name, count(*) as uses from ${tables.from(table)} group by 1)`;
  const pairs = await db.number(sql`
    select coalesce(sum(l.uses * r.uses), 0)::double from ${names} as p
    join ${uses(left)} as l on l.name = p."left" join ${uses(right)} as r on r.name = p."right"`);
  if (pairs > MOST_PAIRS) {
    throw new UserError(
      `The names repeat on both sides, so the join would make ${count(pairs, "pair")} of rows; the limit is ` +
        `${MOST_PAIRS.toLocaleString("en-US")}. Keep one row a name on one side, with a Distinct node.`,
    );
  }
}

function writeUnmatched(context: Context, { table, column }: Side, matched: Sql): Promise<Table> {
  const { rows, position } = numbered(context, table);
  return context.tables.write(
    sql`
      select ${storedColumns(table)} from ${rows} as t
      anti join (${matched}) as m(name) on m.name = ${ident("t", column)}::varchar order by ${position}`,
    like(table),
  );
}
