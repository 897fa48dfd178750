import { randomUUID } from "node:crypto";
import type { Column, Table } from "@/core/table";
import { numbered } from "@/engine/rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { keyFrom, like } from "@/engine/tables";
import { askAboutRules } from "./review/ask";
import type { ChangesReport, RuleTally } from "./review/report";
import { standingsSql } from "./review/standing";

type Context = Pick<RunContext, "id" | "db" | "tables" | "review">;

export interface ProposalOptions {
  /** False leaves doubtful rules to the Changes tab, and the budget of questions to the node. */
  readonly ask?: boolean;
  /** False keeps approvals from elsewhere away from rules that are not asked about, since their names say too little. */
  readonly reuse?: boolean;
  /** Columns that become text. Elsewhere a proposal that does not fit the column's type is dropped. */
  readonly asText?: readonly string[];
  /** Makes the table's query from its edited rows, for a node that adds columns. `applied` holds the changes made. */
  finish?(rows: Sql, applied: Sql): Sql;
}

export interface Reviewed {
  readonly outputs: { readonly table: Table; readonly changes: Table; readonly suggestions: Table };
  /** Goes in the node's report as `changes`. */
  readonly report: ChangesReport;
}

/** A query with the columns of a proposal and no rows, to start a union with. */
export const NO_PROPOSALS = sql`
  select '' as _source, '' as _key, '' as "column", '' as after, '' as rule, '' as reason,
    0::double as confidence, false as sure
  where false`;

const MOST_LISTED = 2000;

/**
 * The last step of every cleaning node. `proposals` is a query with the columns of `NO_PROPOSALS`. Those that are sure
 * or approved are made, those that a person rejected are not, and the rest are suggested and asked about by rule.
 * Decisions are filed under the column and `rule`, so that phrase must not change from run to run; `reason` may.
 */
export async function applyProposals(
  context: Context,
  table: Table,
  proposals: Sql,
  { ask = true, reuse = true, asText = [], finish }: ProposalOptions = {},
): Promise<Reviewed> {
  const { db, tables, review } = context;
  const columns = table.columns.map(({ name, type }) => ({ name, type: asText.includes(name) ? "VARCHAR" : type }));
  const editable = columns.filter(({ name }) => name !== table.key);
  const standings = ident(randomUUID());
  await db.run(sql`create table ${standings} as ${standingsSql(proposals, tables.from(table), editable, review)}`);

  const rules = await db.rows<RuleTally>(sql`
    select "column", rule, ${joined(["applied", "suggested", "rejected"].map(countOf))},
      round(avg(confidence), 3) as confidence
    from ${standings} group by all order by count(*) desc, "column", rule`);
  if (ask || reuse) await askAboutRules(context, standings, rules, ask);

  const applied = sql`(from ${standings} where standing = 'applied')`;
  const touched = new Set([...asText, ...rules.filter((rule) => rule.applied > 0).map(({ column }) => column)]);
  const edited = editedSql(context, table, columns, touched, applied);
  const isSame = touched.size === 0 && !finish;
  const outputs = {
    table: isSame ? table : await tables.write(finish?.(sql`(${edited})`, applied) ?? edited, like(table)),
    changes: await writeStanding(context, standings, "applied"),
    suggestions: await writeStanding(context, standings, "suggested"),
  };
  await db.run(sql`drop table ${standings}`);
  return { outputs, report: reportOn(rules) };
}

function countOf(standing: string): Sql {
  return sql`(count(*) filter (standing = ${standing}))::int as ${ident(standing)}`;
}

/** The rows, in their order, with the changes made. */
function editedSql(
  context: Context,
  table: Table,
  columns: readonly Column[],
  touched: ReadonlySet<string>,
  applied: Sql,
): Sql {
  if (touched.size === 0) return sql`from ${context.tables.from(table)}`;
  const cells = columns.map(({ name, type }) => {
    const old = ident("t", name);
    if (!touched.has(name)) return old;
    const changed = sql`e.changes[${name}]`;
    return sql`if(${changed} is null, ${old}::${raw(type)}, ${changed}[1]::${raw(type)}) as ${ident(name)}`;
  });
  // Each new value is in a list, so that a change to null differs from no change.
  const changes = sql`map_from_entries(list(("column", [after]))) as changes`;
  const { rows, position } = numbered(context, table);
  return sql`
    select ${joined(cells)}, t._source, t._key
    from ${rows} as t
    left join (select _source, _key, ${changes} from ${applied} group by all) as e
      on e._source = t._source and e._key = t._key
    order by t.${position}`;
}

function writeStanding({ id, tables }: Context, standings: Sql, standing: string): Promise<Table> {
  const key = keyFrom([sql`s._source`, sql`s._key`, sql`s."column"`]);
  return tables.write(
    sql`
      select s._source as source, s._key as key, "column", before, after, reason, round(confidence, 3) as confidence,
        rule, ${id} as _source, ${key} as _key
      from ${standings} as s where standing = ${standing}`,
    { name: id, sort: true },
  );
}

function reportOn(rules: readonly RuleTally[]): ChangesReport {
  const total = (standing: "applied" | "suggested" | "rejected"): number =>
    rules.reduce((sum, rule) => sum + rule[standing], 0);
  return {
    applied: total("applied"),
    suggested: total("suggested"),
    rejected: total("rejected"),
    rules: rules.slice(0, MOST_LISTED),
    unlisted: Math.max(0, rules.length - MOST_LISTED),
  };
}
