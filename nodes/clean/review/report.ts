/** What became of the changes that one rule proposed for one column. */
export type RuleTally = {
  readonly column: string;
  readonly rule: string;
  readonly applied: number;
  readonly suggested: number;
  readonly rejected: number;
  /** The mean over its changes. */
  readonly confidence: number;
};

export type ChangesReport = {
  readonly applied: number;
  readonly suggested: number;
  readonly rejected: number;
  /** The largest first. */
  readonly rules: readonly RuleTally[];
  /** How many smaller rules are left out of that list. */
  readonly unlisted: number;
};

/** The report of any cleaning node, which may add fields of its own. The Changes tab reads this one. */
export type CleaningReport = { readonly changes: ChangesReport };
