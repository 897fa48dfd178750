import type { Candidate } from "./questions";

export type MatchStatus =
  /** By the evidence. */
  | "matched"
  /** By an answer. */
  | "answered"
  /** By the settings. */
  | "fixed"
  /** No other source has it, so it is a column of its own in the proposed target. */
  | "own"
  /** The source's record id, which stays with each row as `_key`. */
  | "key"
  | "unmatched";

export type SourceColumnReport = {
  readonly name: string;
  readonly type: string;
  /** The share of rows that hold a value. */
  readonly filled: number;
  readonly samples: readonly string[];
  readonly target: string | null;
  readonly score: number | null;
  readonly status: MatchStatus;
  readonly doubtful: boolean;
  /** Best first. */
  readonly candidates: readonly Candidate[];
};

export type MatchReport = {
  /** Null when the target was proposed from the sources. */
  readonly targetTable: string | null;
  readonly targets: readonly { readonly name: string; readonly samples: readonly string[] }[];
  readonly sources: readonly {
    readonly name: string;
    readonly rows: number;
    readonly columns: readonly SourceColumnReport[];
  }[];
};
