import { z } from "zod";
import { defineNode } from "@/core/node";
import { ruleSettings } from "../rules/settings";
import { RULE_COLUMNS, RULE_INPUTS, RULES_OUTPUT, ruleProblems } from "../rules/spec";

export const discoverRules = defineNode({
  type: "discover-rules",
  title: "Discover rules",
  family: "clean",
  summary: "Finds the dependencies, patterns and ranges that nearly all of a table's rows keep.",
  details:
    "A dependency such as `zip → city` may rest on one column or two, hold only where another column has a certain " +
    "value, or come from a reference table. One that could hold by chance is left out. The rules are an ordinary " +
    "table: filter it, or export and edit it, and hand it to `find-violations` or `repair`.",
  version: 3,
  inputs: {
    table: { kind: "table", description: "The table to find rules for." },
    ...RULE_INPUTS,
  },
  outputs: { rules: RULES_OUTPUT },
  settings: z.strictObject(ruleSettings).omit({ discover: true }),
  columns: (_, settings) => ({ outputs: { rules: RULE_COLUMNS }, problems: ruleProblems(settings) }),
});
