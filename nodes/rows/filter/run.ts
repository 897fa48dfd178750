import { partRows } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { runUserSql } from "@/engine/user-sql";
import { RowLogic } from "../conditions/row-logic";
import { filterNode } from "./spec";

export const runner = defineRunner(filterNode, {
  async run(context) {
    const { db, tables, inputs, settings } = context;
    await tables.confineTo([inputs.table]);
    const logic = new RowLogic(context);
    const scope = { rows: tables.from(inputs.table), columns: inputs.table.columns };
    const matches = await logic.conditions(settings.conditions, settings.match, scope);
    const [table, dropped] = await runUserSql(db, "The filter", () =>
      partRows(context, inputs.table, () => sql`${matches} = ${settings.action === "keep"}`),
    );
    return { outputs: { table, dropped }, volatile: logic.volatile };
  },
});
