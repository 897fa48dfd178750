import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

export const sqlNode = defineNode({
  type: "sql",
  title: "SQL",
  family: "combine",
  summary: "Runs one SELECT over the connected tables, by name.",
  details: `The query is in DuckDB's dialect. It can read the connected tables and nothing else, and it writes nothing.
Its own \`ORDER BY\` is kept; without one the result is sorted. A query that uses the clock or chance runs every time.

\`_source\` and \`_key\` are hidden unless the query names one of them, and then \`*\` includes both. Select both, and each row
keeps its origin. Select one alone, and it becomes an ordinary column, \`source\` or \`key\`.`,
  version: 2,
  inputs: { tables: { kind: "tables", optional: true, description: "The tables that the query can name." } },
  outputs: { table: { kind: "table", description: "The query's rows." } },
  settings: z.strictObject({
    query: withWidget({ kind: "sql", form: "query" }).meta({
      title: "Query",
      description: "One SELECT, in DuckDB's dialect.",
    }),
    timeLimit: z.int().min(1).max(86_400).default(1800).meta({
      title: "Time limit",
      description: "The query is stopped after this many seconds.",
      advanced: true,
    }),
  }),
});
