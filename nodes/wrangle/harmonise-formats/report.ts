/** What was found for one source column. The output `transformations` has a row for each. */
export type Transformation = {
  readonly source: string;
  readonly column: string;
  readonly target: string;
  readonly applied: boolean;
  /** Why it was applied, or why not. */
  readonly reason: string;
  /** In words; null if none was found, or none is needed. */
  readonly program: string | null;
  readonly examples: number;
  readonly examplesFrom: string | null;
  /** The share that it got right of the examples that it was not learned from. */
  readonly validation: number | null;
  readonly changed: number;
  /** Some values that the program changes, or would change, and what to. */
  readonly samples: readonly (readonly [before: string, after: string])[];
  /** Whether the column is in another format, wholly or in part. */
  readonly differs: boolean;
};

export type HarmoniseReport = { readonly transformations: readonly Transformation[] };
