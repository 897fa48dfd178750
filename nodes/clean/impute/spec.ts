import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, withWidget } from "@/core/settings";
import { REVIEW_COLUMNS, REVIEW_PORTS, REVIEW_QUESTIONS } from "../review/spec";
import { METHODS, type MethodName } from "./report";

const LABELS = { best: "The best for each column", ...METHODS };

export const impute = defineNode({
  type: "impute",
  title: "Impute",
  family: "clean",
  summary: "Fills empty cells by the method that does best on each column's known cells.",
  details: "Every filled cell is listed in `changes`. See [Missing values](missing-values.md).",
  version: 2,
  inputs: { table: { kind: "table", description: "The table." } },
  outputs: {
    table: { kind: "table", description: "The same rows, filled, without any that were dropped.", preserves: "table" },
    ...REVIEW_PORTS,
    dropped: { kind: "table", description: "The rows that were dropped to save time.", preserves: "table" },
  },
  settings: z.strictObject({
    columns: z.array(columnOf("table")).default([]).meta({ title: "Columns", description: "With none, all of them." }),
    query: withWidget({ kind: "sql", form: "query" }).optional().meta({
      title: "For this query",
      description: "The SELECT that will read the table. Only the cells that its answer needs are filled.",
    }),
    quality: z.number().min(0).max(1).default(1).meta({
      title: "Quality against time",
      description:
        "From 0 to 1. Lower learns from fewer rows and, given a query, drops a column's incomplete rows where they are too few to be worth the time.",
    }),
    method: z
      .enum(Object.keys(LABELS) as ("best" | MethodName)[])
      .default("best")
      .meta({ title: "Method", labels: LABELS, advanced: true }),
  }),
  asks: REVIEW_QUESTIONS,
  columns: ({ table }) => ({ outputs: { table: table.columns, dropped: table.columns, ...REVIEW_COLUMNS } }),
});
