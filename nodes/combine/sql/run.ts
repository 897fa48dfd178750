import { StatementType } from "@duckdb/node-api";
import { UserError } from "@/core/errors";
import { defineRunner } from "@/engine/runner";
import { ident, raw, sql } from "@/engine/sql";
import { sqlNode } from "./spec";

export const runner = defineRunner(sqlNode, {
  async run({ id, db, tables, inputs, settings }) {
    for (const table of inputs.tables) {
      await db.run(
        sql`create view ${ident(table.name)} as select * exclude (_source, _key) from ${tables.from(table)}`,
      );
    }
    await tables.confineTo(inputs.tables);
    const statements = await db.connection.extractStatements(settings.query);
    if (statements.count !== 1 || (await statements.prepare(0)).statementType !== StatementType.SELECT) {
      throw new UserError("The query must be one SELECT statement.");
    }
    await db.run(sql`create temporary view _result as ${raw(settings.query)}`);
    return { outputs: { table: await tables.write(sql`from _result`, { name: id, sort: true }) } };
  },
});
