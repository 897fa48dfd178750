import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget } from "@/core/settings";
import { REVIEW_COLUMNS, REVIEW_PORTS, REVIEW_QUESTIONS } from "../review/spec";

export const FOUND_COLUMNS = [
  { name: "column", type: "VARCHAR" },
  { name: "value", type: "VARCHAR" },
  { name: "count", type: "BIGINT" },
  { name: "confidence", type: "DOUBLE" },
  { name: "blanked", type: "BOOLEAN" },
  { name: "evidence", type: "VARCHAR" },
] as const;

export const findDisguisedMissing = defineNode({
  type: "find-disguised-missing",
  title: "Find disguised missing",
  family: "clean",
  summary: 'Turns values that stand for "missing", such as ?, 99999 or 1900-01-01, into nulls.',
  details: "A zero that is a real measurement stays. See [Missing values](missing-values.md).",
  version: 2,
  inputs: { table: { kind: "table", description: "The table. Its columns may be typed, or all text." } },
  outputs: {
    table: { kind: "table", description: "The same rows, with nulls for the disguises.", preserves: "table" },
    found: {
      kind: "table",
      description: "Each value that is likelier a disguise than not, with its evidence and whether it was blanked.",
    },
    ...REVIEW_PORTS,
  },
  settings: z.strictObject({
    columns: z.array(columnOf("table")).default([]).meta({ title: "Columns", description: "With none, all of them." }),
    values: z
      .array(z.string().meta({ title: "Value" }))
      .default([])
      .meta({ title: "Also missing", description: "Values that you know to mean missing, in those columns." }),
    questions: questionBudget(10),
  }),
  asks: REVIEW_QUESTIONS,
  columns: ({ table }) => ({ outputs: { table: table.columns, found: FOUND_COLUMNS, ...REVIEW_COLUMNS } }),
});
