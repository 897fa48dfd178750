import type { Table } from "@/core/table";
import type { CheckedConstraint } from "./constraints";
import type { Dependency } from "./dissent";
import type { Field } from "./field";
import type { RuleSummary, RulesReport } from "./report";
import { writeRules } from "./rule-table";
import type { RulesContext } from "./rulebook";
import { ruleName } from "./settings";

/** Some rows that hold one value, and break one rule with it. */
export interface Violation {
  readonly rows: ArrayLike<number> & Iterable<number>;
  readonly value: string;
  readonly expected: string | null;
}

export type Checked = Dependency | CheckedConstraint;

/** An empty cell breaks no rule. */
export function* violationsOf(checked: Checked): Generator<Violation> {
  const { field } = checked;
  if ("breaking" in checked) {
    for (const row of checked.breaking) yield { rows: [row], value: field.textAt(row) ?? "", expected: null };
    return;
  }
  for (const { group, code, rows } of checked.dissents) {
    if (code >= 0)
      yield { rows, value: field.dictionary.text(code) ?? "", expected: expectedText(field, checked, group) };
  }
}

function expectedText({ dictionary }: Field, { leader }: Dependency, group: number): string | null {
  return dictionary.text(leader[group] ?? 0);
}

const EXAMPLES = 3;
const LONGEST_EXAMPLE = 200;

export function summaryOf(checked: Checked): RuleSummary {
  const { rule, origin, support } = checked;
  const violations = "breaking" in checked ? checked.breaking.length : checked.violations;
  let first: Violation[] = [];
  for (const violation of violationsOf(checked)) {
    if (first.length === EXAMPLES && (violation.rows[0] ?? 0) > (first.at(-1)?.rows[0] ?? 0)) continue;
    if (first.some(({ value }) => value === violation.value)) continue;
    first = [...first, violation].sort((a, b) => (a.rows[0] ?? 0) - (b.rows[0] ?? 0)).slice(0, EXAMPLES);
  }
  return {
    ...{ name: ruleName(rule), kind: rule.kind, column: rule.column, origin, support, violations },
    confidence: support > 0 ? Math.floor((1000 * (support - violations)) / support) / 1000 : null,
    examples: first.map(({ value, expected }) => ({
      value: value.slice(0, LONGEST_EXAMPLE),
      expected: expected?.slice(0, LONGEST_EXAMPLE) ?? null,
    })),
  };
}

/** The `rules` output and the report for the Rules tab, in the order of the table's columns. */
export async function survey(
  context: RulesContext,
  all: readonly Checked[],
): Promise<{ table: Table; report: RulesReport }> {
  const place = (name: string): number => context.inputs.table.columns.findIndex((column) => column.name === name);
  const rules = all
    .map((checked) => ({ rule: checked.rule, summary: summaryOf(checked) }))
    .sort((a, b) => place(a.rule.column) - place(b.rule.column) || (a.summary.name < b.summary.name ? -1 : 1));
  return {
    table: await writeRules(context, context.id, rules),
    report: { rules: rules.map(({ summary }) => summary) },
  };
}
