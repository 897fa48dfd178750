import { defineNode } from "@/core/node";
import { broughtColumns, joinSettings, matchedColumns } from "./settings";

export const joinNode = defineNode({
  type: "join",
  title: "Join",
  family: "combine",
  summary:
    "Puts the rows of two tables side by side where their columns match, and shows the rows that found no match.",
  details: `An empty cell matches nothing. Columns of different kinds are compared as text, with a warning. The columns matched on
appear once, under their left names. Rows come in the left table's order.`,
  version: 1,
  inputs: {
    left: { kind: "table", description: "The main table." },
    right: { kind: "table", description: "The table to look rows up in." },
  },
  outputs: {
    table: { kind: "table", description: "The joined rows." },
    unmatchedLeft: { kind: "table", description: "The left rows that match no right row.", preserves: "left" },
    unmatchedRight: {
      kind: "table",
      description: "The right rows that were joined to no left row.",
      preserves: "right",
    },
  },
  settings: joinSettings,
  columns({ left, right }, settings) {
    const matched = matchedColumns(left, right, settings);
    if (matched.length === 0) {
      return {
        problems: [{ setting: ["on"], message: "The tables share no column name. Choose the columns to match on." }],
      };
    }
    // A column that is filled from both sides takes a type that depends on their values.
    const isMerged = (name: string): boolean =>
      (settings.keep === "right" || settings.keep === "all") && matched.some((pair) => pair.left === name);
    const table = [
      ...left.columns.map((column) => (isMerged(column.name) ? { name: column.name } : column)),
      ...broughtColumns(left, right, settings).map(({ from, ...column }) => column),
    ];
    return { outputs: { table, unmatchedLeft: left.columns, unmatchedRight: right.columns } };
  },
});
