import { columnNames, freeName } from "@/core/table";
import { writeChanges } from "@/engine/changes";
import { numbered } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { RowLogic } from "../../rows/conditions/row-logic";
import { formulaSql } from "./formulas";
import { deriveNode } from "./spec";

export const runner = defineRunner(deriveNode, {
  async run(context) {
    const { id, db, tables, inputs, settings, warn } = context;
    await tables.confineTo([inputs.table]);
    const logic = new RowLogic(context);
    const old = columnNames(inputs.table);
    const made = [...new Set(settings.columns.map(({ name }) => name))];
    let { rows, position } = numbered(context, inputs.table, made);

    for (const formula of settings.columns) {
      const columns = await db.describe(sql`from ${rows}`);
      const value = await formulaSql(formula, { db, warn, logic, rows, columns, position });
      const column = sql`${value} as ${ident(formula.name)}`;
      const exists = columns.some(({ name }) => name === formula.name);
      rows = sql`(select * ${exists ? sql`replace (${column})` : sql`, ${column}`} from ${rows})`;
    }

    // Worked out once, so that the table and its changes agree even where a formula uses chance.
    const holder = (name: string): string => freeName(`_made_${made.indexOf(name)}`, old);
    const held = made.map((name) => sql`${ident(name)} as ${ident(holder(name))}`);
    await runUserSql(db, "A formula", () =>
      db.run(sql`create temporary table made as select ${joined(held)} from ${rows} order by ${position}`),
    );
    const both = sql`${tables.from(inputs.table)} positional join made`;
    const columns = [...new Set([...old, ...made])].map((name) =>
      made.includes(name) ? sql`${ident(holder(name))} as ${ident(name)}` : ident(name),
    );
    const edits = made
      .filter((name) => old.includes(name))
      .map((column) => ({ column, after: ident(holder(column)), reason: sql`'Replaced by a formula'` }));
    const query = sql`select ${joined(columns)}, _source, _key from ${both}`;
    const outputs = {
      table: await tables.write(query, like(inputs.table)),
      changes: await writeChanges(tables, id, both, edits),
    };
    return { outputs, volatile: logic.volatile };
  },
});
