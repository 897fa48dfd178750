import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";

export const sampleNode = defineNode({
  type: "sample",
  title: "Sample",
  family: "rows",
  summary: "Takes some of the rows: at random, or the first or last.",
  details: `A random sample depends only on the seed and on each row's origin. It is the same in every run, whatever the order of the
rows, and a larger sample includes a smaller one.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The rows to take from." } },
  outputs: {
    table: { kind: "table", description: "The sample, in the input's order.", preserves: "table" },
    rest: { kind: "table", description: "The other rows.", preserves: "table" },
  },
  settings: z
    .strictObject({
      size: z.number().min(0).default(1000).meta({ title: "Size" }),
      unit: z
        .enum(["rows", "percent"])
        .default("rows")
        .meta({ title: "Unit", labels: { rows: "Rows", percent: "Percent" } }),
      method: z
        .enum(["random", "first", "last"])
        .default("random")
        .meta({ title: "Take", labels: { random: "At random", first: "The first", last: "The last" } }),
      within: z.array(columnOf("table")).default([]).meta({
        title: "Within each group of",
        description: "Takes that many rows, or that share, of each group: a stratified sample.",
      }),
      seed: z
        .int()
        .default(0)
        .meta({ title: "Seed", description: "Another seed gives another sample.", advanced: true }),
    })
    .refine(({ size, unit }) => (unit === "rows" ? Number.isInteger(size) : size <= 100), {
      path: ["size"],
      error: "Give a whole number of rows, or at most 100 percent",
    }),
  columns: ({ table }) => ({ outputs: { table: table.columns, rest: table.columns } }),
});
