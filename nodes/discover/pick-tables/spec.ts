import { z } from "zod";
import { tableProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

export const pickTablesNode = defineNode({
  type: "pick-tables",
  title: "Pick tables",
  family: "discover",
  summary: "Takes tables out of a collection by name, so that they can have a branch of their own.",
  details: "A single table comes out as a table, not as a collection of one.",
  version: 1,
  inputs: { tables: { kind: "tables", description: "The collection." } },
  outputs: {
    tables: { kind: "tables", description: "The tables that are named." },
    others: { kind: "tables", description: "The rest of the collection." },
  },
  settings: z.strictObject({
    names: z
      .array(withWidget({ kind: "table", port: "tables" }).meta({ title: "Table" }))
      .min(1)
      .meta({ title: "Tables" }),
  }),
  columns: ({ tables }, { names }) => ({ problems: tableProblems(tables, names, "names") }),
});
