import { columnNames } from "@/core/table";
import { isEmpty, loosely, partRows } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { distinctNode } from "./spec";

export const runner = defineRunner(distinctNode, {
  async run(context) {
    const { inputs, settings } = context;
    const all = columnNames(inputs.table);
    const compared = (settings.columns.length > 0 ? settings.columns : all).map((name) => ident(name));
    const set = sql`partition by ${joined(settings.loose ? compared.map(loosely) : compared)}`;
    const gaps = sql`list_sum([${joined(all.map((name) => sql`${isEmpty(ident(name))}::int`))}])`;
    const [table, duplicates] = await partRows(context, inputs.table, (position) => {
      if (settings.keep === "none") return sql`count(*) over (${set}) = 1`;
      const order = { fullest: sql`${gaps}, _source, _key`, first: position, last: sql`${position} desc` };
      return sql`row_number() over (${set} order by ${order[settings.keep]}) = 1`;
    });
    return { outputs: { table, duplicates } };
  },
});
