import type { RecordId } from "@/core/table";
import type { SpellingRule } from "./questions";
import type { Strategy } from "./settings";

export type SourceTrust = {
  readonly source: string;
  /** The learned share of its values that are right. */
  readonly accuracy: number;
  /** How many of its values could be set against another's. */
  readonly compared: number;
};

export type SpellingReport = SpellingRule & {
  readonly entities: number;
  readonly examples: readonly { readonly from: string; readonly to: string }[];
  readonly applied: boolean;
  /** Whether a person decided, or the node's own judgement stands. */
  readonly answered: boolean;
};

export type ColumnReport = {
  readonly name: string;
  readonly strategy: Strategy;
  /** Entities whose records offered different values. */
  readonly conflicts: number;
  /** Cells that are verified or set by hand. */
  readonly pinned: number;
  /** The sources with the most values, most accurate first. */
  readonly trust: readonly SourceTrust[];
  /** Pairs of sources that share too many mistakes to be independent. */
  readonly copying: readonly { readonly sources: readonly [string, string]; readonly probability: number }[];
  /** Largest first. */
  readonly spellings: readonly SpellingReport[];
};

export type GoldenReport = {
  readonly entityColumn: string;
  readonly records: number;
  readonly entities: number;
  readonly columns: readonly ColumnReport[];
};

/** A row of the `provenance` output. */
export type Offer = {
  /** Null, like `key`, for a value that is verified or set by hand. */
  readonly source: string | null;
  readonly key: string | null;
  readonly value: string | null;
  readonly won: boolean;
  /** The value's share of the support in its cell, from 0 to 1. */
  readonly weight: number;
  readonly reason: string;
};

export type CellProvenance = {
  /** Winners first. */
  readonly offers: readonly Offer[];
  /** The entity's records, for the answer of a `cell` decision. */
  readonly records: readonly RecordId[];
};
