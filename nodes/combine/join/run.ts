import { columnNamed } from "@/core/column-problems";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { commonType } from "@/engine/common-type";
import { isEmpty, loosely, numbered, storedColumns } from "@/engine/rows";
import { defineRunner, type RunContext } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { keyFrom, like } from "@/engine/tables";
import { broughtColumns, type JoinSettings, matchedColumns } from "./settings";
import { joinNode } from "./spec";

type Context = RunContext<typeof joinNode.inputs, JoinSettings>;
type Side = "left" | "right";
type Match = Record<Side, string> & { readonly type: string };

/** Past this many rows, and this many times its inputs, a join is taken for a mistake. */
const RUNAWAY = { rows: 200_000_000, factor: 10 };

export const runner = defineRunner(joinNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const matches = await typedMatches(context);
    await pairRows(context, matches);

    const [left, right] = [numbered(context, inputs.left), numbered(context, inputs.right)];
    const keepsLeft = settings.keep === "left" || settings.keep === "all";
    const keepsRight = settings.keep === "right" || settings.keep === "all";
    const leftColumns = inputs.left.columns.map(({ name }) => {
      const match = keepsRight && matches.find((candidate) => candidate.left === name);
      if (!match) return sql`${ident("l", name)} as ${ident(name)}`;
      const type = raw(match.type);
      return sql`coalesce(${ident("l", name)}::${type}, ${ident("r", match.right)}::${type}) as ${ident(name)}`;
    });
    const brought = broughtColumns(inputs.left, inputs.right, settings);
    const columns = [...leftColumns, ...brought.map(({ from, name }) => sql`${ident("r", from)} as ${ident(name)}`)];
    const key = keyFrom([sql`l._source`, sql`l._key`, sql`r._source`, sql`r._key`]);
    const query = sql`
      select ${joined(columns)}, ${id} as _source, ${key} as _key
      from pairs
      ${raw(keepsLeft ? "right" : "inner")} join ${left.rows} as l on l.${left.position} = pairs."left"
      ${raw(keepsRight ? "full" : "left")} join ${right.rows} as r on r.${right.position} = pairs."right"
      order by l.${left.position}, r.${right.position}`;
    const table = await tables.write(query, { name: id });

    const [unmatchedLeft, unmatchedRight] = [await unmatched(context, "left"), await unmatched(context, "right")];
    if (inputs.left.rows > 0 && (await db.number(sql`select count(*) from pairs`)) === 0) {
      context.warn(`No row matched on ${quotedList(matches.map((match) => match.left))}.`);
    } else if (unmatchedLeft.rows > 0 && !keepsLeft) {
      context.warn(`${count(unmatchedLeft.rows, "left row")} found no match, and can be seen in "unmatchedLeft".`);
    }
    return { outputs: { table, unmatchedLeft, unmatchedRight } };
  },
});

async function typedMatches({ db, tables, inputs, settings, warn, log }: Context): Promise<Match[]> {
  const matches: Match[] = [];
  for (const pair of matchedColumns(inputs.left, inputs.right, settings)) {
    const sides = (["left", "right"] as const).map((side) => ({
      ...columnNamed(inputs[side], pair[side]),
      rows: tables.from(inputs[side]),
    }));
    const type = await commonType(db, sides);
    if (type === "VARCHAR" && sides.some((side) => side.type !== type)) {
      warn(`"${pair.left}" and "${pair.right}" hold different kinds of value, so they were compared as text.`);
    }
    log(`Matching "${pair.left}" with "${pair.right}".`);
    matches.push({ ...pair, type });
  }
  return matches;
}

/** Makes the table `pairs`: the positions of the rows that go together. Their number is known before they are made. */
async function pairRows(context: Context, matches: readonly Match[]): Promise<void> {
  const { db, inputs, settings, warn } = context;
  const values = joined(matches.map((_, index) => ident(`value${index}`)));
  const [left, right] = [matchValues(context, "left", matches), matchValues(context, "right", matches)];
  await db.run(sql`
    create temporary table candidates as
    select ${values}, count(*) as many, min(position) as position from ${right} group by all`);
  const [{ repeated = 0, total = 0, example = "" } = {}] = await db.rows<{
    repeated: number;
    total: number;
    example: string;
  }>(sql`
    select (count(*) filter (many > 1))::double as repeated, coalesce(sum(many), 0)::double as total,
      min(concat_ws(', ', ${values})) filter (many > 1) as example
    from ${left} join candidates using (${values})`);

  const finding = `${count(repeated, "left row")} matched several right rows, such as those with "${example}"`;
  if (repeated > 0 && settings.several === "stop") {
    throw new UserError(`${finding}. Remove the right table's duplicates, or match on more columns.`);
  }
  if (repeated > 0 && settings.several === "all") {
    if (total > Math.max(RUNAWAY.rows, RUNAWAY.factor * (inputs.left.rows + inputs.right.rows))) {
      throw new UserError(`This join would give ${count(total, "row")}: ${finding}. Match on more columns.`);
    }
    warn(`${finding}, so each appears more than once.`);
  }
  await db.run(sql`
    create temporary table pairs as select l.position as "left", r.position as "right"
    from ${left} as l join ${settings.several === "all" ? right : sql`candidates`} as r using (${values})`);
}

function matchValues(context: Context, side: Side, matches: readonly Match[]): Sql {
  const { rows, position } = numbered(context, context.inputs[side]);
  const values = matches.map((match, index) => {
    const value = sql`${ident("given", match[side])}::${raw(match.type)}`;
    const text = sql`if(${isEmpty(value)}, null, ${context.settings.loose ? loosely(value) : value})`;
    return sql`${match.type === "VARCHAR" ? text : value} as ${ident(`value${index}`)}`;
  });
  return sql`(select ${position} as position, ${joined(values)} from ${rows} as given)`;
}

function unmatched(context: Context, side: Side): Promise<Table> {
  const table = context.inputs[side];
  const { rows, position } = numbered(context, table);
  const query = sql`
    select ${storedColumns(table)} from ${rows}
    where ${position} not in (select ${ident("pairs", side)} from pairs) order by ${position}`;
  return context.tables.write(query, like(table));
}
