import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";

export const distinctNode = defineNode({
  type: "distinct",
  title: "Remove duplicates",
  family: "rows",
  summary: "Keeps one of each set of rows that agree on some columns.",
  details: `Two empty cells agree. By default the fullest row is kept, and the choice does not depend on the order of the rows; to
keep the newest, sort first and choose "The last". For rows that only resemble each other, resolve entities instead.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The rows." } },
  outputs: {
    table: { kind: "table", description: "The rows that are kept.", preserves: "table" },
    duplicates: { kind: "table", description: "The rows that were removed.", preserves: "table" },
  },
  settings: z.strictObject({
    columns: z
      .array(columnOf("table"))
      .default([])
      .meta({ title: "Compare", description: "The columns on which duplicates agree. Leave it empty for all." }),
    keep: z
      .enum(["fullest", "first", "last", "none"])
      .default("fullest")
      .meta({
        title: "Of each set, keep",
        labels: { fullest: "The one with fewest empty cells", first: "The first", last: "The last", none: "None" },
      }),
    loose: z.boolean().default(false).meta({ title: "Ignore letter case and outer spaces" }),
  }),
  columns: ({ table }) => ({ outputs: { table: table.columns, duplicates: table.columns } }),
});
