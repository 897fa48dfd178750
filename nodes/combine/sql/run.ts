import type { Table } from "@/core/table";
import { defineRunner } from "@/engine/runner";
import { queryOver } from "@/engine/table-query";
import { checkQuery, runUserSql } from "@/engine/user-sql";
import { sqlNode } from "./spec";

export const runner = defineRunner(sqlNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const query = await checkQuery(db, settings.query);
    const write = async (): Promise<Table> =>
      tables.write(await queryOver(context, inputs.tables, query, id), {
        name: id,
        sort: !query.ordered,
        keysRepeat: true,
      });
    return {
      outputs: { table: await runUserSql(db, "The query", write, settings.timeLimit) },
      volatile: query.volatile,
    };
  },
});
