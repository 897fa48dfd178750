import type { RecordId } from "@/core/table";
import type { Comparison, KeyPart, MatcherName, Role, Settings } from "./settings";

export type ColumnReport = {
  readonly column: string;
  readonly role: Role;
  readonly comparison: Comparison;
  /** How many records have a value. */
  readonly filled: number;
  /** Values, as normalised, that were taken as missing. */
  readonly placeholders: readonly string[];
  /** What each finding weighs in the probabilistic model, in bits, and its share of matches (m) and of other pairs (u). */
  readonly levels: readonly {
    readonly finding: string;
    readonly weight: number;
    readonly m: number;
    readonly u: number;
  }[];
  /** The columns that tell most of what this one does, so that their evidence counts once. */
  readonly repeats: readonly string[];
};

export type BlockingReport = {
  /** In the form that the `blocking` setting takes, each with the pairs that it gave. A pair can come from several. */
  readonly rules: readonly {
    readonly keys: readonly { readonly column: string; readonly part: KeyPart }[];
    readonly pairs: number;
  }[];
  /** The pairs that the search for similar text gave; null if there was none. */
  readonly textSearch: number | null;
  readonly compared: number;
  /** The compared pairs whose findings an earlier run or round had made. */
  readonly reused: number;
  readonly possible: number;
};

/** A "match" that could not be honoured. */
export type Contradiction = {
  readonly records: readonly [RecordId, RecordId];
  /** It would have joined records that were decided apart, or two records of a duplicate-free source. */
  readonly against: "never" | "duplicate-free";
};

/**
 * In the `changes` output, `related_id` is the entity that a `merged` one went into, or that a `split` one came out of.
 * An entity is `changed` if it kept its id, and its records or their cells are not the same.
 */
export type Change = "new" | "changed" | "merged" | "split" | "retired";

export type ProbabilisticModel = {
  /** The log odds of a match before comparing, for each two sources. */
  readonly priors: readonly number[];
  /** log₂(m/u) for each level of each field. */
  readonly weights: readonly number[];
  /** For each two fields and grade of agreement, the share of the one's evidence that repeats the other's. */
  readonly repeats: readonly number[];
};

/** A linear model in bits. */
export type Linear = { readonly bias: number; readonly slopes: readonly number[] };

/** Its slopes are for the fields' weights and then the features of the text. */
export type TextModel = Linear & { readonly priors: readonly number[] };

/** What the answers taught: a shift, a factor for each term, and a further shift for merging two large groups. */
export type Correction = Linear & { readonly ofGroups: number };

/** All that was learned. `inspect.ts` rebuilds the matcher from it. */
export type Model = {
  readonly probabilistic: ProbabilisticModel | null;
  readonly text: TextModel | null;
  readonly correction: Correction | null;
};

export type Range = { readonly low: number; readonly high: number };

/** In whole percentages, rounded outwards. */
export function rangeInWords({ low, high }: Range): string {
  return `${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`;
}

export type ResolveReport = {
  readonly records: number;
  readonly entities: number;
  readonly sources: readonly {
    readonly name: string;
    readonly records: number;
    readonly duplicateFree: boolean;
    /** It is free of duplicates or seems nearly so, which makes its records rivals for a match. */
    readonly distinct: boolean;
  }[];
  /** How many entities have each number of records, smallest first. */
  readonly sizes: readonly { readonly records: number; readonly entities: number }[];
  readonly columns: readonly ColumnReport[];
  /** The columns that were not compared: keys, empty ones, those that the settings leave out, and any past the most telling 40. */
  readonly ignored: readonly string[];
  readonly blocking: BlockingReport;
  readonly matcher: MatcherName;
  /** The rounds of expectation maximisation; `converged` is false if their cap ended it. Null under `rules`. */
  readonly learning: { readonly rounds: number; readonly converged: boolean } | null;
  /** Over pairs of records, from the model's doubts and the answers. It cannot see what blocking lost. Null with no merges. */
  readonly estimate: { readonly precision: Range; readonly recall: Range } | null;
  /** The answers and labelled pairs that apply to these records. */
  readonly decisions: { readonly always: number; readonly never: number };
  readonly contradictions: readonly Contradiction[];
  /** On a first run every entity is new, and `changes` has no rows. */
  readonly ids: { readonly firstRun: boolean; readonly unchanged: number } & Readonly<Record<Change, number>>;
  readonly settings: Settings;
  readonly model: Model;
};
