import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnNames, freeName, type TableShape } from "@/core/table";
import { rule } from "./settings";

export const checkNode = defineNode({
  type: "check",
  title: "Check",
  family: "inspect",
  summary: "Tests rules on every row, shows the rows that break them, and can stop the run.",
  details: `An empty cell breaks only the rule "is not empty": the other rules are about the values that are there. An SQL expression
must be true, so a null breaks it.`,
  version: 1,
  inputs: {
    table: { kind: "table", description: "The rows to check." },
    reference: { kind: "table", optional: true, description: "The allowed values, for a rule that looks them up." },
  },
  outputs: {
    table: { kind: "table", description: "All the rows, unchanged.", preserves: "table" },
    failing: {
      kind: "table",
      description: "The rows that break a rule, with the rules that they break.",
      preserves: "table",
    },
    passing: { kind: "table", description: "The rows that break none.", preserves: "table" },
  },
  settings: z.strictObject({ rules: z.array(rule).min(1).meta({ title: "Rules" }) }),
  columns: ({ table, reference }, { rules }) => ({
    outputs: {
      table: table.columns,
      failing: [{ name: brokenRulesColumn(table), type: "VARCHAR" }, ...table.columns],
      passing: table.columns,
    },
    problems: rules.flatMap(({ require }, index) =>
      require.test === "found-in" && !reference
        ? { setting: ["rules", index], message: 'Connect a table to "reference" for this rule.' }
        : [],
    ),
  }),
});

export function brokenRulesColumn(table: TableShape): string {
  return freeName("broken_rules", columnNames(table));
}
