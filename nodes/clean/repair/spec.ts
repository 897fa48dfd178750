import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget } from "@/core/settings";
import { REVIEW_COLUMNS, REVIEW_PORTS, REVIEW_QUESTIONS } from "../review/spec";
import { ruleSettings } from "../rules/settings";
import { RULE_COLUMNS, RULE_INPUTS, RULES_OUTPUT, ruleProblems } from "../rules/spec";
import { rowQuestion } from "./questions";

export const repairNode = defineNode({
  type: "repair",
  title: "Repair",
  family: "clean",
  summary: "Mends the cells that break the table's rules or are misspelt, and learns from a few rows that you correct.",
  details:
    "It makes only the changes that it is sure of, and suggests the rest. The evidence is the other rows, reference " +
    "tables, your rules and your corrections. The key column is never changed, and a second repair changes nothing.",
  version: 4,
  inputs: { table: { kind: "table", description: "The table to repair." }, ...RULE_INPUTS },
  outputs: {
    table: { kind: "table", description: "The repaired rows.", preserves: "table" },
    changes: REVIEW_PORTS.changes,
    rules: RULES_OUTPUT,
    suggestions: REVIEW_PORTS.suggestions,
  },
  settings: z.strictObject({
    keep: z.array(columnOf("table")).default([]).meta({
      title: "Leave unchanged",
      description: "These columns still count as evidence about the others.",
    }),
    questions: questionBudget(20),
    askAbout: z
      .enum(["rows", "rules"])
      .default("rows")
      .meta({
        title: "Ask about",
        description: "Either way, doubtful changes can be approved in the Changes tab.",
        labels: { rows: "Rows to correct", rules: "Doubtful rules" },
      }),
    spelling: z.boolean().default(true).meta({
      title: "Mend misspellings",
      description: "Also where no rule speaks, if a rare value is a slip away from a common one.",
      advanced: true,
    }),
    ...ruleSettings,
  }),
  asks: [rowQuestion, ...REVIEW_QUESTIONS],
  columns: ({ table }, settings) => ({
    outputs: { table: table.columns, rules: RULE_COLUMNS, ...REVIEW_COLUMNS },
    problems: ruleProblems(settings),
  }),
});
