import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";

export const sortNode = defineNode({
  type: "sort",
  title: "Sort",
  family: "rows",
  summary: "Orders the rows by one or more columns.",
  details: "Rows that tie stay in the order in which they came.",
  version: 1,
  inputs: { table: { kind: "table", description: "The rows to sort." } },
  outputs: { table: { kind: "table", description: "The same rows, in order.", preserves: "table" } },
  settings: z.strictObject({
    by: z
      .array(
        z.strictObject({
          column: columnOf("table").meta({ title: "Column" }),
          direction: z
            .enum(["ascending", "descending"])
            .default("ascending")
            .meta({ title: "Direction", labels: { ascending: "Smallest first", descending: "Largest first" } }),
        }),
      )
      .min(1)
      .meta({ title: "Sort by", description: "Each later column breaks the ties of those before it." }),
    text: z
      .enum(["alphabetical", "natural", "exact"])
      .default("alphabetical")
      .meta({
        title: "Order of text",
        labels: {
          alphabetical: "As in a dictionary: a, Á, b",
          natural: "With numbers by value: item 2, item 10",
          exact: "By character code: B, a, Á",
        },
      }),
    empty: z
      .enum(["last", "first"])
      .default("last")
      .meta({ title: "Empty cells", labels: { last: "Last", first: "First" }, advanced: true }),
  }),
  columns: ({ table }) => ({ outputs: { table: table.columns } }),
});
