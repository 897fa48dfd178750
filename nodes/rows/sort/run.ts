import { columnNamed } from "@/core/column-problems";
import { numbered, storedColumns } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { sortNode } from "./spec";

export const runner = defineRunner(sortNode, {
  async run(context) {
    const { tables, inputs, settings } = context;
    const { rows, position } = numbered(context, inputs.table);
    const order = settings.by.map(({ column, direction }) => {
      const isText = columnNamed(inputs.table, column).type === "VARCHAR";
      const value = isText ? TEXT_ORDERS[settings.text](sql`nullif(${ident(column)}, '')`) : ident(column);
      return sql`${value} ${raw(direction === "ascending" ? "asc" : "desc")} nulls ${raw(settings.empty)}`;
    });
    const sorted = sql`select ${storedColumns(inputs.table)} from ${rows} order by ${joined(order)}, ${position}`;
    return { outputs: { table: await tables.write(sorted, like(inputs.table)) } };
  },
});

const TEXT_ORDERS = {
  exact: (text: Sql): Sql => text,
  alphabetical: (text: Sql): Sql => sql`${text} collate en`,
  // Pads each run of digits with zeros, to 30 places.
  natural: (text: Sql): Sql =>
    sql`regexp_replace(regexp_replace(${text}, '\\d+', ${`${"0".repeat(30)}\\0`}, 'g'), '0*(\\d{30,})', '\\1', 'g') collate en`,
};
