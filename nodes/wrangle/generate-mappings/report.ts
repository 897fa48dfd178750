export type JoinKind = "join" | "left outer join" | "full outer join";

export type MappingTree =
  /** One source, or a union of several. `columns` are the target's that it gives. */
  | { readonly kind: "sources"; readonly names: readonly string[]; readonly columns: readonly string[] }
  | {
      readonly kind: JoinKind;
      readonly on: readonly [left: string, right: string];
      /** The share of the mapping's rows that have a row of the right side. */
      readonly matched: number;
      readonly left: MappingTree;
      readonly right: MappingTree;
    };

export type MappingSummary = {
  readonly name: string;
  readonly description: string;
  /** Whether it is another way to complete rows that a fitter mapping gives too. */
  readonly isAlternative: boolean;
  readonly rows: number;
  /** For each target column, the share of rows that have a value. */
  readonly filled: readonly number[];
  readonly tree: MappingTree;
  readonly sql: string;
};

export type MappingsReport = {
  readonly columns: readonly string[];
  /** The fittest first. */
  readonly mappings: readonly MappingSummary[];
  /** Sources that are only joined in, and give no rows of their own. */
  readonly lookUps: readonly string[];
  /** Sources that are in no mapping. */
  readonly unused: readonly string[];
};
