import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

export const sqlNode = defineNode({
  type: "sql",
  title: "SQL",
  family: "combine",
  summary: "Runs one SELECT over the connected tables, by name.",
  version: 1,
  inputs: { tables: { kind: "tables", description: "The tables that the query can name." } },
  outputs: { table: { kind: "table", description: "The query's rows." } },
  settings: z.strictObject({
    query: withWidget({ kind: "sql", form: "query" }).meta({
      title: "Query",
      description: "One SELECT, in DuckDB's dialect.",
    }),
  }),
});
