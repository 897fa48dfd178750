import type { Database } from "@/engine/database";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { Rulebook } from "../rules/rulebook";
import { type Checked, summaryOf, survey, violationsOf } from "../rules/survey";
import { findViolations } from "./spec";

export const runner = defineRunner(findViolations, {
  async run(context) {
    const { id, db, tables } = context;
    const rulebook = await Rulebook.open(context);
    const checked = [...rulebook.dependencies().dependencies, ...(await rulebook.constraints())];
    const { table: rules, report } = await survey(context, checked);
    await stage(db, checked);
    const violations = await tables.write(
      sql`
        select o._source as source, o._key as key, "column", value, expected, rule, confidence,
          ${id} as _source, ${keyFrom([sql`o._source`, sql`o._key`, sql`rule`])} as _key
        from violations join origins as o using ("row")`,
      { name: id, sort: true },
    );
    return { outputs: { violations, rules }, report };
  },
});

async function stage(db: Database, all: readonly Checked[]): Promise<void> {
  await db.run(sql`
    create table violations ("row" int, "column" varchar, value varchar, expected varchar, rule varchar, confidence double)`);
  const appender = await db.connection.createAppender("violations");
  for (const checked of all) {
    const { column, name, confidence } = summaryOf(checked);
    for (const { rows, value, expected } of violationsOf(checked)) {
      for (const row of rows) {
        appender.appendInteger(row);
        for (const text of [column, value, expected, name])
          text === null ? appender.appendNull() : appender.appendVarchar(text);
        appender.appendDouble(confidence ?? 0);
        appender.endRow();
      }
    }
  }
  appender.closeSync();
}
