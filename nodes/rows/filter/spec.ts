import { z } from "zod";
import { defineNode } from "@/core/node";
import { condition } from "../conditions/settings";

export const filterNode = defineNode({
  type: "filter",
  title: "Filter",
  family: "rows",
  summary: "Keeps the rows that meet conditions, and sets the others aside.",
  details: `Every row comes out of exactly one output. An empty cell is not equal to, less than or greater than any value, so it
passes "is not" and the other negative tests. A date without a time stands for that whole day, in UTC.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The rows to filter." } },
  outputs: {
    table: { kind: "table", description: "The rows that are kept.", preserves: "table" },
    dropped: { kind: "table", description: "The other rows.", preserves: "table" },
  },
  settings: z.strictObject({
    action: z
      .enum(["keep", "drop"])
      .default("keep")
      .meta({ title: "Matching rows", labels: { keep: "Keep them", drop: "Drop them" } }),
    match: z
      .enum(["all", "any"])
      .default("all")
      .meta({ title: "A row matches if it meets", labels: { all: "All the conditions", any: "Any condition" } }),
    conditions: z.array(condition).min(1).meta({ title: "Conditions" }),
  }),
  columns: ({ table }) => ({ outputs: { table: table.columns, dropped: table.columns } }),
});
