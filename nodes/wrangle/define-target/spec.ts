import { z } from "zod";
import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { SQL_TYPES } from "../quality/settings";
import { targetColumns } from "./settings";

export const defineTarget = defineNode({
  type: "define-target",
  title: "Define target",
  family: "wrangle",
  summary: "Makes a target from columns that you type in.",
  version: 1,
  inputs: {
    examples: { kind: "table", optional: true, description: "Rows whose columns of the same names are examples." },
  },
  outputs: { target: { kind: "table", description: "The wanted columns, with any examples." } },
  settings: z.strictObject({
    columns: targetColumns.refine(
      (columns) => columns.length > 0,
      "Add the columns that you want, or use a table of example rows as the target",
    ),
  }),
  columns(_, { columns }) {
    const target = columns.map(({ name, type }) => ({ name, type: SQL_TYPES[type] }));
    return { outputs: { target }, problems: namingProblems(target, ["columns"]) };
  },
});
