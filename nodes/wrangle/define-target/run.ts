import { UserError } from "@/core/errors";
import { defineRunner } from "@/engine/runner";
import { ident, joined, raw, sql } from "@/engine/sql";
import { converted, fits } from "../../integrate/column-types";
import { SQL_TYPES, VALUE_TYPES } from "../quality/settings";
import { defineTarget } from "./spec";

export const runner = defineRunner(defineTarget, {
  async run({ id, db, tables, inputs: { examples }, settings }) {
    const rows = examples ? sql`from ${tables.from(examples)}` : sql`limit 0`;
    const cells = [];
    for (const { name, type } of settings.columns) {
      const wanted = SQL_TYPES[type];
      const shown = examples?.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
      cells.push(
        sql`${shown ? converted(ident(shown.name), shown.type, wanted) : sql`null::${raw(wanted)}`} as ${ident(name)}`,
      );
      if (!shown) continue;
      const value = ident(shown.name);
      const [misfit] = await db.rows<{ example: string }>(sql`
        select ${value}::varchar as example ${rows}
        where ${value} is not null and not ${fits(value, shown.type, wanted)} order by 1 limit 1`);
      if (misfit) {
        throw new UserError(
          `The example "${misfit.example}" does not fit "${name}", which is of the type "${VALUE_TYPES[type]}". Change the one or the other.`,
        );
      }
    }
    return { outputs: { target: await tables.write(sql`select ${joined(cells)} ${rows}`, { name: id }) } };
  },
});
