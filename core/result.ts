import type { Digest, Json } from "./json";
import type { Question } from "./question";

/** Everything that decides a step's result. Its digest is the cache key; comparing two says why a node is stale. */
export type Recipe = {
  /** The node's type and version, and the release of Sluice, whose engine and DuckDB have a say in every result. */
  readonly code: string;
  readonly settings: Digest;
  readonly inputs: Digest;
  readonly files: Digest;
  readonly decisions: Digest;
  /** An unreviewed result must not stand in for a reviewed one. */
  readonly questionsLeft: number;
  /** The state that a stateful step starts from. */
  readonly state: Digest | null;
};

export type OutputSummary = {
  /** The artifact that lists the port's tables. */
  readonly manifest: Digest;
  readonly tables: number;
  readonly rows: number;
};

/** A file that a sink wrote. */
export type Receipt = { readonly path: string; readonly digest: Digest };

export type TableReport = { readonly table: string; readonly report: Digest };

/** The settings that a tuning step chose. They go by identity, so that a pinned choice survives a rename. */
export type Tuning = Readonly<Record<string, Readonly<Record<string, Json>>>>;

export type StepResult = {
  readonly recipe: Recipe;
  readonly outputs: Readonly<Record<string, OutputSummary>>;
  readonly warnings: readonly string[];
  /** An artifact with whatever the node's own screen shows. */
  readonly report: Digest | null;
  /** In its place, for a node that ran on each table of a collection: an artifact that lists `TableReport`s. */
  readonly tableReports?: Digest;
  /** While there are any, the outputs are provisional: they can be looked at, but nothing downstream runs. */
  readonly questions: readonly Question[];
  /** An artifact that lists the `Doubt`s that it did not ask about, if there are any. */
  readonly doubts?: Digest;
  readonly state: Digest | null;
  readonly tuning?: Tuning;
  readonly receipts: readonly Receipt[];
  /** False when the result depends on something that the recipe cannot see, such as the clock or a database. */
  readonly reusable: boolean;
  readonly seconds: number;
};

/** A result, with the digest under which it is stored. */
export type StoredResult = StepResult & { readonly digest: Digest };
