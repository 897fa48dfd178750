import { z } from "zod";
import { defineNode } from "@/core/node";
import { ruleSettings } from "../rules/settings";
import { RULE_COLUMNS, RULE_INPUTS, RULES_OUTPUT, ruleProblems } from "../rules/spec";

const VIOLATION_COLUMNS = [
  ...["source", "key", "column", "value", "expected", "rule"].map((name) => ({ name, type: "VARCHAR" })),
  { name: "confidence", type: "DOUBLE" },
];

export const findViolations = defineNode({
  type: "find-violations",
  title: "Find violations",
  family: "clean",
  summary: "Lists the cells that break a rule, and changes nothing.",
  details:
    "Where rows break a dependency, those that differ from the commonest value are listed. An empty cell breaks no " +
    "rule. With no table of rules connected, the node discovers its own.",
  version: 3,
  inputs: { table: { kind: "table", description: "The table to check." }, ...RULE_INPUTS },
  outputs: {
    violations: {
      kind: "table",
      description: "A row for each cell and rule that it breaks, with the value expected and the rule's confidence.",
    },
    rules: RULES_OUTPUT,
  },
  settings: z.strictObject(ruleSettings),
  columns: (_, settings) => ({
    outputs: { violations: VIOLATION_COLUMNS, rules: RULE_COLUMNS },
    problems: ruleProblems(settings),
  }),
});
