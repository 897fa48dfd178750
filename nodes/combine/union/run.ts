import type { Column } from "@/core/table";
import { quotedList } from "@/core/words";
import { commonType } from "@/engine/common-type";
import { defineRunner } from "@/engine/runner";
import { ident, joined, raw, sql } from "@/engine/sql";
import { namesake, stackedColumns, unionNode } from "./spec";

export const runner = defineRunner(unionNode, {
  async run({ id, db, tables, inputs, settings, warn }) {
    const columns: Column[] = [];
    for (const { name } of stackedColumns(inputs.tables, settings.columns === "shared")) {
      const holdings = inputs.tables.flatMap((table) => {
        const column = namesake(table, name);
        return column ? { ...column, rows: tables.from(table) } : [];
      });
      const type = await commonType(db, holdings);
      if (type === "VARCHAR" && holdings.some((holding) => holding.type !== type)) {
        warn(`"${name}" holds different kinds of value in different tables, so it became text.`);
      }
      columns.push({ name, type });
    }
    const lost = stackedColumns(inputs.tables, false).filter(({ name }) => !namesake({ columns }, name));
    if (lost.length > 0) warn(`Not every table has ${quotedList(lost.map(({ name }) => name))}: left out.`);

    const selects = inputs.tables.map((table) => {
      const cells = columns.map(({ name, type }) => {
        const own = namesake(table, name);
        return sql`${own ? ident(own.name) : null}::${raw(type)} as ${ident(name)}`;
      });
      const label = settings.nameColumn ? [sql`${table.name} as ${ident(settings.nameColumn)}`] : [];
      return sql`select ${joined([...label, ...cells])}, _source, _key from ${tables.from(table)}`;
    });
    return { outputs: { table: await tables.write(joined(selects, " union all "), { name: id, keysRepeat: true }) } };
  },
});
