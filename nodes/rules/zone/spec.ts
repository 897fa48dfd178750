import { z } from "zod";
import { defineNode } from "@/core/node";
import { checkRule, ruleFields } from "@/core/rules/rule";
import { withWidget } from "@/core/settings";
import { folded, zoneName } from "@/core/zones";
import { TABLE_PLACEHOLDER } from "../../write/write-file/spec";

const storage = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("files") }).meta({ title: "Materialised in files" }),
  z
    .strictObject({
      kind: z.literal("database"),
      connection: withWidget({ kind: "connection" }).meta({ title: "Connection" }),
      schema: z
        .string()
        .min(1)
        .optional()
        .meta({ title: "Schema", description: "Leave it empty for the connection's own.", advanced: true }),
    })
    .meta({ title: "Materialised in a database" }),
  z.strictObject({ kind: z.literal("virtual") }).meta({ title: "Virtual: computed when asked for" }),
]);

export const zoneNode = defineNode({
  type: "zone",
  title: "Zone",
  family: "rules",
  summary: "Publishes a table as a use-case zone, for readers over HTTP and for later pipelines.",
  details:
    "A materialised zone is stored, and outlasts the cache. A virtual one keeps only its input and its definition, and is computed for each reader. See [Zones](zones.md).",
  version: 1,
  role: "sink",
  callsProcedures: true,
  inputs: { table: { kind: "tables", description: "The table to publish, or several for a zone each." } },
  outputs: {},
  settings: z.strictObject({
    name: zoneName.default(TABLE_PLACEHOLDER).meta({
      title: "Zone",
      description: `${TABLE_PLACEHOLDER} stands for the name of each table that arrives.`,
    }),
    storage: storage.default({ kind: "files" }).meta({ title: "Kept" }),
    rules: z
      .array(z.strictObject(ruleFields).superRefine(checkRule).meta({ title: "Rule" }))
      .max(100)
      .default([])
      .meta({ title: "Rules", description: "Applied in turn, as one query." }),
    query: withWidget({ kind: "sql", form: "query" }).optional().meta({
      title: "Query",
      description: "One SELECT over the tables by name, which makes one zone of them. It comes before the rules.",
      advanced: true,
    }),
    takeOver: z.boolean().default(false).meta({
      title: "Take the name over",
      description: "Replaces a zone that another pipeline fills, or a database table that is there already.",
      advanced: true,
    }),
  }),
  writes: ({ name }) => (name.includes(TABLE_PLACEHOLDER) ? undefined : `zone ${folded(name)}`),
});
