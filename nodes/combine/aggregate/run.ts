import { numbered } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { measureSql } from "../measures/measure-sql";
import { groupName, measureName } from "../measures/settings";
import { aggregateNode } from "./spec";

export const runner = defineRunner(aggregateNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const { rows, position } = numbered(context, inputs.table);
    const groups = settings.groupBy.map((name) => ident("given", name));
    const columns = [
      ...settings.groupBy.map((name) => sql`${ident("given", name)} as ${ident(groupName(name))}`),
      ...settings.measures.map(
        (measure) => sql`${measureSql(measure, inputs.table, position)} as ${ident(measureName(measure))}`,
      ),
    ];
    const query = sql`
      select *, ${id} as _source, ${keyFrom(settings.groupBy.map((name) => ident(groupName(name))))} as _key
      from (select ${joined(columns)} from ${rows} as given group by ${groups.length > 0 ? joined(groups) : sql`()`})`;
    const table = await runUserSql(db, "The aggregation", () => tables.write(query, { name: id, sort: true }));
    return { outputs: { table } };
  },
});
