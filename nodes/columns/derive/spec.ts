import { z } from "zod";
import { CHANGES_COLUMNS, CHANGES_PORT } from "@/core/changes";
import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import type { ColumnShape } from "@/core/table";
import { type Formula, formula } from "./settings";

const TYPES: Partial<Record<Formula["kind"], string>> = {
  combine: "VARCHAR",
  rules: "VARCHAR",
  constant: "VARCHAR",
  "days-between": "BIGINT",
  "row-number": "BIGINT",
};

export const deriveNode = defineNode({
  type: "derive",
  title: "Derive columns",
  family: "columns",
  summary: "Adds or replaces columns: arithmetic, combined text, if-then rules, parts of dates, or any SQL expression.",
  details: `Columns are made from top to bottom. Where one replaces an existing column, its changed cells are listed in \`changes\`.
A division by zero gives an empty cell, and a warning.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The table." } },
  outputs: {
    table: { kind: "table", description: "The same rows, with the new columns at the end.", preserves: "table" },
    changes: CHANGES_PORT,
  },
  settings: z.strictObject({ columns: z.array(formula).min(1).max(100).meta({ title: "Columns" }) }),
  columns({ table }, settings) {
    const byName = new Map<string, ColumnShape>(table.columns.map((column) => [column.name, column]));
    for (const { name, kind } of settings.columns)
      byName.set(name, TYPES[kind] ? { name, type: TYPES[kind] } : { name });
    const columns = [...byName.values()];
    return { outputs: { table: columns, changes: CHANGES_COLUMNS }, problems: namingProblems(columns, ["columns"]) };
  },
});
