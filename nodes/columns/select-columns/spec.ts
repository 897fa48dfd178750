import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { selection, selectSettings } from "./settings";

export const selectColumnsNode = defineNode({
  type: "select-columns",
  title: "Select columns",
  family: "columns",
  summary: "Keeps, removes, reorders and renames columns.",
  details: "To show a row's origin, list `_source` or `_key` and give it a new name.",
  version: 1,
  inputs: { table: { kind: "table", description: "The table." } },
  outputs: { table: { kind: "table", description: "The same rows, with the chosen columns.", preserves: "table" } },
  settings: selectSettings,
  columns({ table }, settings) {
    const columns = selection(table, settings).map(({ from, ...column }) => column);
    return { outputs: { table: columns }, problems: namingProblems(columns, ["columns"]) };
  },
});
