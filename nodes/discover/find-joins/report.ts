import type { JoinEvidence, JoinSubject } from "./questions";

/** How values are brought to one form before they are compared. */
export const COMPARISONS = {
  exact: "As written",
  loose: "Ignoring case, spaces and leading zeros",
  prefix: "Ignoring a prefix",
  abbreviation: "With abbreviations spelled out",
} as const;

export type Comparison = keyof typeof COMPARISONS;

/** A row of the `joins` table. */
export type Join = {
  readonly table: string;
  readonly column: string;
  readonly referenced_table: string;
  readonly referenced_column: string;
  readonly kind: "foreign-key" | "overlap";
  readonly score: number;
  /** The rest of a key of several columns, paired in order. Empty for a key of one. */
  readonly other_columns: readonly string[];
  readonly other_referenced_columns: readonly string[];
  readonly comparison: Comparison;
  /** Under `prefix`: what is dropped from the start of each side's folded values. Otherwise empty. */
  readonly prefix: string;
  readonly referenced_prefix: string;
  /** Under `abbreviation`: a JSON list of `[value, referenced value]`. Otherwise null. */
  readonly aliases: string | null;
  /** The share of the column's distinct values that the referenced column holds. */
  readonly containment: number;
  /** The share of the referenced column's distinct values that are referred to. */
  readonly coverage: number;
  readonly cardinality: "one-to-one" | "many-to-one" | "one-to-many" | "many-to-many";
  readonly basis: "inferred" | "declared" | "confirmed";
  /** The evidence in a sentence. */
  readonly reason: string;
};

export const JOIN_COLUMNS = [
  { name: "table", type: "VARCHAR" },
  { name: "column", type: "VARCHAR" },
  { name: "referenced_table", type: "VARCHAR" },
  { name: "referenced_column", type: "VARCHAR" },
  { name: "kind", type: "VARCHAR" },
  { name: "score", type: "DOUBLE" },
  { name: "other_columns", type: "VARCHAR[]" },
  { name: "other_referenced_columns", type: "VARCHAR[]" },
  { name: "comparison", type: "VARCHAR" },
  { name: "prefix", type: "VARCHAR" },
  { name: "referenced_prefix", type: "VARCHAR" },
  { name: "aliases", type: "VARCHAR" },
  { name: "containment", type: "DOUBLE" },
  { name: "coverage", type: "DOUBLE" },
  { name: "cardinality", type: "VARCHAR" },
  { name: "basis", type: "VARCHAR" },
  { name: "reason", type: "VARCHAR" },
] as const satisfies readonly { name: keyof Join; type: string }[];

export const STATUSES = {
  declared: "Declared",
  confirmed: "Confirmed",
  found: "Foreign key",
  possible: "Possible",
  overlap: "Overlap",
  rejected: "Rejected",
} as const;

/** A join as its tab shows it. The possible and the rejected are not in the `joins` table. */
export type Finding = Pick<Join, "comparison" | "cardinality"> & {
  readonly subject: JoinSubject;
  readonly status: keyof typeof STATUSES;
  readonly evidence: JoinEvidence;
};

export type JoinsReport = { readonly tables: number; readonly findings: readonly Finding[] };
