import type { RecordId } from "@/core/table";

export type RuleOutcome = {
  readonly rule: string;
  readonly onFailure: "warn" | "stop";
  /** How many rows the rule applies to. */
  readonly checked: number;
  /** How many of them break it. A rule about the number of rows has none. */
  readonly failing: number;
  /** True also when rows break the rule within its tolerance. */
  readonly passed: boolean;
  /** A few of the failing rows, each with the value at fault where the rule is about columns. */
  readonly examples: readonly (RecordId & { readonly value: string | null })[];
};

export type CheckReport = { readonly rows: number; readonly rules: readonly RuleOutcome[] };
