import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { selection } from "./settings";
import { selectColumnsNode } from "./spec";

export const runner = defineRunner(selectColumnsNode, {
  async run({ tables, inputs: { table }, settings }) {
    const chosen = selection(table, settings);
    const columns = joined(chosen.map(({ from, name }) => sql`${ident(from)} as ${ident(name)}`));
    const key = chosen.find(({ from }) => from === table.key)?.name;
    const query = sql`select ${columns}, _source, _key from ${tables.from(table)}`;
    return { outputs: { table: await tables.write(query, { ...like(table), key }) } };
  },
});
