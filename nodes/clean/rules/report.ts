import type { Rule } from "./settings";

/** A rule that a person wrote is taken on trust. One that was found counts only as far as the data bears it out. */
export type Origin = "written" | "found";

/** How a table fares under one rule. */
export type RuleSummary = {
  readonly name: string;
  readonly kind: Rule["kind"];
  readonly column: string;
  readonly origin: Origin;
  /** The rows that the rule says something about. */
  readonly support: number;
  readonly violations: number;
  /** The share of its support that keeps it; null if it has none. */
  readonly confidence: number | null;
  readonly examples: readonly { readonly value: string; readonly expected: string | null }[];
};

/** What the Rules tab reads, in the report of any node with rules. */
export type RulesReport = { readonly rules: readonly RuleSummary[] };
