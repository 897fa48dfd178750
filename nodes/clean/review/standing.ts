import type { Column } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { Review } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { fitted } from "../fitted";
import { changeRuleQuestion, changeVerdict } from "./questions";

/**
 * The proposals that would really change a cell of `rows`, at most one a cell, each with `before`, `after` as the
 * column would hold it, and a `standing`: applied, suggested or rejected.
 */
export function standingsSql(proposals: Sql, rows: Sql, columns: readonly Column[], review: Review): Sql {
  const byColumn = (value: (column: Column) => Sql): Sql =>
    columns.length === 0
      ? sql`null::varchar`
      : sql`case p."column" ${joined(
          columns.map((column) => sql`when ${column.name} then ${value(column)}::varchar`),
          " ",
        )} end`;
  return sql`
    with placed as (
      select p._source, p._key, p."column", ${byColumn(({ name }) => ident("t", name))} as before,
        ${byColumn(({ type }) => fitted(sql`p.after`, type))} as after,
        p.after is null as blanks, p.reason, p.confidence::double as confidence, p.rule, p.sure
      from (${proposals}) as p join ${rows} as t using (_source, _key)
    ),
    on_rules as (${decided(review, changeRuleQuestion, { column: "varchar", rule: "varchar", keepSure: "boolean" })}),
    on_cells as (${decided(review, changeVerdict, CELL)}),
    kept as (select distinct source, key, "column", before from on_cells where not apply),
    judged as (
      select p.* exclude (blanks, sure), case
          when approved.apply then 'applied'
          when kept.key is not null then 'rejected'
          when on_rules.apply then 'applied'
          when not on_rules.apply then if(p.sure and on_rules.keepSure, 'applied', 'rejected')
          else if(p.sure, 'applied', 'suggested')
        end as standing, approved.apply as approved
      from placed as p
      left join on_rules on on_rules."column" = p."column" and on_rules.rule = p.rule
      left join kept on ${sameCell("kept")}
      left join (from on_cells where apply) as approved
        on ${sameCell("approved")} and approved.after is not distinct from p.after
      where p.before is distinct from p.after and (p.blanks or p.after is not null)
    )
    select * exclude (approved) from judged
    qualify row_number() over (
      partition by _source, _key, "column"
      order by approved nulls last, list_position(['applied', 'suggested', 'rejected'], standing),
        confidence desc, rule, after, reason
    ) = 1`;
}

const CELL = { source: "varchar", key: "varchar", column: "varchar", before: "varchar", after: "varchar" };

function sameCell(alias: string): Sql {
  const other = ident(alias);
  return sql`${other}.source = p._source and ${other}.key = p._key and ${other}."column" = p."column"
    and ${other}.before is not distinct from p.before`;
}

/** The answered decisions of a kind, as a relation of these fields and `apply`. */
function decided(
  review: Review,
  kind: typeof changeRuleQuestion | typeof changeVerdict,
  fields: Readonly<Record<string, string>>,
): Sql {
  const rows = review
    .decisions<object, object>(kind)
    .flatMap(({ subject, answer }) => (answer ? { ...subject, ...answer } : []));
  const columns = Object.entries({ ...fields, apply: "boolean" }).map(([name, type]) => ({ name, type }));
  return literalRows(columns, rows);
}
