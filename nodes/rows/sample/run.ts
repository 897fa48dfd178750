import { partRows } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { idents, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { sampleNode } from "./spec";

export const runner = defineRunner(sampleNode, {
  async run(context) {
    const { size, unit, method, within, seed } = context.settings;
    const group = within.length > 0 ? sql`partition by ${idents(within)}` : sql``;
    const wanted = unit === "rows" ? sql`${size}` : sql`round(count(*) over (${group}) * ${size} / 100)`;
    const lot = keyFrom([sql`${context.seed}`, sql`${seed}`, sql`_source`, sql`_key`]);
    const [table, rest] = await partRows(context, context.inputs.table, (position) => {
      const order = { random: lot, first: position, last: sql`${position} desc` };
      return sql`row_number() over (${group} order by ${order[method]}) <= ${wanted}`;
    });
    return { outputs: { table, rest } };
  },
});
