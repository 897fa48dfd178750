import { z } from "zod";
import { WRITE_MODES } from "@/core/database-write";
import { defineNode } from "@/core/node";
import { columnOf, withWidget } from "@/core/settings";
import { TABLE_PLACEHOLDER } from "../write-file/spec";

export const writeDatabaseNode = defineNode({
  type: "write-database",
  title: "Write database",
  family: "write",
  summary: "Creates, replaces, appends to or upserts a table in PostgreSQL, MySQL, MariaDB or SQLite.",
  details:
    "Each table is written whole or not at all, the same rows are never appended twice, and a write can be undone. See [Databases](databases.md).",
  version: 1,
  role: "sink",
  inputs: { table: { kind: "tables", description: "The table, or tables, to write." } },
  outputs: {},
  settings: z.strictObject({
    connection: withWidget({ kind: "connection" }).meta({ title: "Connection" }),
    table: z
      .string()
      .min(1)
      .default(TABLE_PLACEHOLDER)
      .meta({
        title: "Table",
        description: `${TABLE_PLACEHOLDER} stands for the name of each table that arrives.`,
      }),
    mode: z
      .enum(WRITE_MODES)
      .default("create")
      .meta({
        title: "If the table exists",
        description: "If it does not, it is made.",
        labels: {
          create: "Stop with an error",
          replace: "Replace its rows",
          append: "Add the rows",
          upsert: "Update rows by key, and add the rest",
        },
      }),
    keys: z.array(columnOf("table")).default([]).meta({
      title: "Key columns",
      description:
        "A new table's primary key, and what an upsert matches on. Without them, an upsert uses the table's primary key.",
    }),
    schema: z
      .string()
      .min(1)
      .optional()
      .meta({ title: "Schema", description: "Leave it empty for the connection's own.", advanced: true }),
    withOrigin: z.boolean().default(false).meta({
      title: "Write each row's origin",
      description: "Adds the columns `_source` and `_key`.",
      advanced: true,
    }),
  }),
});
