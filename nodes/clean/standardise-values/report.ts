import type { CleaningReport } from "../review/report";
import type { Cluster } from "./questions";

/** Why a spelling is in its cluster. */
export const LIKENESSES = {
  winner: "The usual spelling",
  spaces: "Other spaces",
  case: "Another letter case",
  punctuation: "Other punctuation",
  accents: "Other accents",
  joined: "Words joined or split",
  order: "Another order of the words",
  slip: "A slip of the keys",
  sound: "Sounds the same",
  abbreviation: "An abbreviation",
  mapping: "In the mapping",
  decided: "Decided by a person",
} as const;

export type Likeness = keyof typeof LIKENESSES;

export type ValuesReport = CleaningReport & {
  readonly column: string;
  /** How many distinct values the column had, and has now. */
  readonly before: number;
  readonly after: number;
  /** Those with most rows in doubt first, and then those with most rows changed. */
  readonly clusters: readonly Cluster[];
  readonly unlisted: number;
};
