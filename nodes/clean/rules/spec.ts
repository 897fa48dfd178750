import type { InputPort, OutputPort } from "@/core/node";
import type { Problem } from "@/core/problem";
import type { Column } from "@/core/table";
import { faultOf, type RuleSettings } from "./settings";

/** The inputs that every node with rules has after its table. */
export const RULE_INPUTS = {
  reference: {
    kind: "tables",
    optional: true,
    description: "Tables that are known to be right. Their columns are paired with the table's by name.",
  },
  rules: { kind: "table", optional: true, description: "Rules, a row each, as `discover-rules` gives them." },
} as const satisfies Record<string, InputPort>;

export const RULES_OUTPUT = {
  kind: "table",
  description: "A row for each rule in force, with its support and confidence.",
} as const satisfies OutputPort;

export const RULE_COLUMNS: readonly Column[] = [
  ...["rule", "kind", "column"].map(text),
  { name: "support", type: "INTEGER" },
  { name: "confidence", type: "DOUBLE" },
  { name: "violations", type: "INTEGER" },
  ...["origin", "given", "reference", "value", "pattern", "least", "most", "when_column", "when_value"].map(text),
];

function text(name: string): Column {
  return { name, type: "VARCHAR" };
}

export function ruleProblems({ rules }: Pick<RuleSettings, "rules">): Problem[] {
  return rules.flatMap((rule, index) => {
    const message = faultOf(rule);
    return message ? { setting: ["rules", index], message } : [];
  });
}
