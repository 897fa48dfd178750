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
  // Puts its length before each run of digits, so that a longer number comes later.
  natural(text: Sql): Sql {
    const digits = sql`ltrim(piece, '0')`;
    const keyed = sql`if(piece >= '0' and piece < ':', lpad(length(${digits})::varchar, 3, '0') || ${digits}, piece)`;
    return sql`array_to_string(list_transform(regexp_extract_all(${text}, '\\d+|\\D+'), lambda piece: ${keyed}), '') collate en`;
  },
};
