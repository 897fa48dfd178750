import { UserError } from "@/core/errors";
import { freeName } from "@/core/table";
import { count } from "@/core/words";
import { isEmpty, numbered } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { measureSql } from "../measures/measure-sql";
import { groupName, measureName } from "../measures/settings";
import { pivotNode } from "./spec";

const MOST_COLUMNS = 1000;

export const runner = defineRunner(pivotNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const { rows, position } = numbered(context, inputs.table);
    const pivoted = ident("given", settings.column);
    const heading = sql`if(${isEmpty(pivoted)}, '(empty)', ${pivoted}::varchar)`;

    let headings = [...new Set(settings.values)];
    if (headings.length > 0) {
      const others = await db.number(
        sql`select count(*) from ${rows} as given where ${heading} not in (${joined(headings)})`,
      );
      if (others > 0)
        context.warn(`Left out of the columns: ${count(others, "row")} with other values of "${settings.column}".`);
    } else {
      const found = await db.rows<{ heading: string }>(sql`
        select ${heading} as heading from ${rows} as given group by 1 order by min(${pivoted}) limit ${MOST_COLUMNS + 1}`);
      headings = found.map((row) => row.heading);
    }
    if (headings.length * settings.measures.length > MOST_COLUMNS) {
      throw new UserError(
        `"${settings.column}" would give more than ${count(MOST_COLUMNS, "column")}. Pivot on a column with fewer values.`,
      );
    }

    // First a row for each group and heading, and one with no heading for the group's total; then those are spread.
    const groups = settings.groupBy.map((_, index) => ident(`group${index}`));
    const given = settings.groupBy.map((name, index) => sql`${ident("given", name)} as ${ident(`group${index}`)}`);
    const measured = settings.measures.map(
      (measure, index) => sql`${measureSql(measure, inputs.table, position)} as ${ident(`measure${index}`)}`,
    );
    const summed = (by: Sql): Sql =>
      sql`select ${joined([...given, sql`${by} as heading`, ...measured])} from ${rows} as given group by all`;
    const long = joined([summed(heading), ...(settings.total ? [summed(sql`null`)] : [])], " union all ");

    const taken = settings.groupBy.map(groupName);
    const kept = taken.map((name, index) => sql`${ident("long", `group${index}`)} as ${ident(name)}`);
    const spread = [...headings, ...(settings.total ? [null] : [])].flatMap((value) =>
      settings.measures.map((measure, index) => {
        const suffix = settings.measures.length > 1 ? `_${measureName(measure)}` : "";
        const name = freeName(`${value ?? "total"}${suffix}`, taken);
        taken.push(name);
        const cell = sql`any_value(${ident("long", `measure${index}`)}) filter (long.heading is not distinct from ${value})`;
        return sql`${measure.function.startsWith("count") ? sql`coalesce(${cell}, 0)` : cell} as ${ident(name)}`;
      }),
    );
    if (taken.length === 0) throw new UserError("The table has no rows, so there is nothing to make columns from.");
    const query = sql`
      select *, ${id} as _source, ${keyFrom(settings.groupBy.map((name) => ident(groupName(name))))} as _key
      from (select ${joined([...kept, ...spread])} from (${long}) as long group by ${groups.length > 0 ? joined(groups) : sql`()`})`;
    const table = await runUserSql(db, "The pivot", () => tables.write(query, { name: id, sort: true }));
    return { outputs: { table } };
  },
});
