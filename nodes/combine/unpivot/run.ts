import { commonType } from "@/engine/common-type";
import { isEmpty } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, raw, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { divide, unpivotNode } from "./spec";

export const runner = defineRunner(unpivotNode, {
  async run({ id, db, tables, inputs: { table }, settings, warn }) {
    const { kept, turned } = divide(table.columns, settings);
    const rows = tables.from(table);
    const type = await commonType(
      db,
      turned.map((column) => ({ ...column, rows })),
    );
    if (type === "VARCHAR" && turned.some((column) => column.type !== type)) {
      warn(`The columns hold different kinds of value, so "${settings.valueColumn}" is text.`);
    }
    const [name, value] = [ident(settings.nameColumn), ident(settings.valueColumn)];
    const long = [
      ...kept.map((column) => ident(column.name)),
      sql`unnest([${joined(turned.map((column) => column.name))}]) as ${name}`,
      sql`unnest([${joined(turned.map((column) => sql`${ident(column.name)}::${raw(type)}`))}]) as ${value}`,
    ];
    const query = sql`
      select * replace (${id} as _source, ${keyFrom([sql`_source`, sql`_key`, name])} as _key)
      from (select ${joined(long)}, _source, _key from ${rows})
      where ${settings.skipEmpty ? sql`not ${isEmpty(value)}` : true}`;
    return { outputs: { table: await tables.write(query, { name: id }) } };
  },
});
