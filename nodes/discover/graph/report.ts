export type ColumnRef = { readonly table: string; readonly column: string };

export const EDGE_KINDS = {
  name: "Similar name",
  values: "Similar values",
  distribution: "Similar distribution",
  containment: "Values contained",
  key: "Values contained in a key",
  concept: "Same concept",
} as const;

export type EdgeKind = keyof typeof EDGE_KINDS;

/** `containment` and `key` lead from the contained column. The other kinds have no direction, and are listed once. */
export type Edge = {
  readonly kind: EdgeKind;
  /** Places in the graph's `columns`. */
  readonly from: number;
  readonly to: number;
  /** From 0 to 1. For `values` it is Jaccard's coefficient; for `containment` and `key`, the share contained. */
  readonly score: number;
  readonly concept?: string;
};

/** Columns of different tables, each linked to its nearest few of each kind, so that the graph grows linearly. */
export type KnowledgeGraph = {
  /** Every column, in the order of the profiles. */
  readonly columns: readonly ColumnRef[];
  readonly edges: readonly Edge[];
};

/** Something that columns can stand for, and the names that it goes by. */
export type Concept = { readonly name: string; readonly terms: readonly string[] };
