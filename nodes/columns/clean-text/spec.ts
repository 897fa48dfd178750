import { CHANGES_COLUMNS, CHANGES_PORT } from "@/core/changes";
import { defineNode } from "@/core/node";
import { cleanTextSettings } from "./settings";

export const cleanTextNode = defineNode({
  type: "clean-text",
  title: "Clean text",
  family: "columns",
  summary: "Trims spaces, fixes letter case, removes unwanted characters, and finds and replaces.",
  details: `The steps are taken in the order of the settings. A cell with nothing left becomes empty. A column of numbers or dates
that is named here becomes text.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The table." } },
  outputs: {
    table: { kind: "table", description: "The same rows, cleaned.", preserves: "table" },
    changes: CHANGES_PORT,
  },
  settings: cleanTextSettings,
  columns: ({ table }, settings) => ({
    outputs: {
      table: table.columns.map((column) =>
        settings.columns.includes(column.name) ? { ...column, type: "VARCHAR" } : column,
      ),
      changes: CHANGES_COLUMNS,
    },
  }),
});
