import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

const schema = z
  .string()
  .min(1)
  .optional()
  .meta({ title: "Schema", description: "Leave it empty for the connection's own." });
const key = z
  .string()
  .min(1)
  .optional()
  .meta({ title: "Key column", description: "Names each record. A table's primary key is used without being named." });
const name = z
  .string()
  .min(1)
  .optional()
  .meta({ title: "Name", description: "What the source is called in the pipeline.", advanced: true });

const read = z.discriminatedUnion("kind", [
  z
    .strictObject({
      kind: z.literal("table"),
      table: z.string().min(1).meta({ title: "Table or view" }),
      schema,
      key,
      name,
    })
    .meta({ title: "A table" }),
  z
    .strictObject({
      kind: z.literal("query"),
      query: withWidget({ kind: "sql", form: "query" }).meta({
        title: "Query",
        description: "One SELECT, in the database's own dialect.",
      }),
      key,
      name,
    })
    .meta({ title: "A query" }),
  z
    .strictObject({
      kind: z.literal("schema"),
      schema,
      include: z
        .array(z.string().min(1))
        .default([])
        .meta({ title: "Only these tables", description: "Names, in which * stands for anything." }),
      exclude: z.array(z.string().min(1)).default([]).meta({ title: "Not these tables" }),
      views: z.boolean().default(false).meta({ title: "Read views too" }),
    })
    .meta({ title: "Every table of a schema" }),
]);

export type Reading = z.output<typeof read>;

export const readDatabaseNode = defineNode({
  type: "read-database",
  title: "Read database",
  family: "read",
  summary: "Reads a table, a query or a whole schema from PostgreSQL, MySQL, MariaDB or SQLite.",
  details:
    "It reads in one read-only transaction, on every run; the nodes after it run again only if the rows have changed. See [Databases](databases.md).",
  version: 1,
  role: "source",
  inputs: {},
  outputs: { tables: { kind: "tables", description: "The table or the query's rows; for a schema, a collection." } },
  settings: z.strictObject({
    connection: withWidget({ kind: "connection" }).meta({ title: "Connection" }),
    read: read.prefault({ kind: "schema" }).meta({ title: "Read" }),
  }),
  isUnnamed: ({ read }) => read.kind === "query" && read.name === undefined,
});
