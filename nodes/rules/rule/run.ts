import type { Table } from "@/core/table";
import { applyRule } from "@/engine/rules/apply";
import { relationOf } from "@/engine/rules/relation";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { ruleNode } from "./spec";

export const runner = defineRunner(ruleNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const { rows } = await applyRule(
      db,
      id,
      settings,
      inputs.tables.map((table) => relationOf(context, table)),
    );
    const [only, other] = inputs.tables;
    const keepsRows = only && !other && (settings.type === "filter" || settings.type === "map");
    const write = (): Promise<Table> => tables.write(sql`from ${rows}`, keepsRows ? like(only) : { name: id });
    return { outputs: { table: await runUserSql(db, `The ${settings.type} "${id}"`, write) } };
  },
});
