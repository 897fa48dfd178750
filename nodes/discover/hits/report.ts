/** The ways in which a table can be found. Each has a ranking of its own. */
export const SIDES = {
  name: "Name",
  value: "Values",
  join: "Joins",
  union: "Stacks",
  left: "Left",
  right: "Right",
} as const;

export type Side = keyof typeof SIDES;

export type Measures = {
  /** How sure what was found is, from 0 to 1. */
  readonly certainty: number;
  /** The share of what was asked for that was found: of a search's words, or of a table's columns. */
  readonly coverage: number;
};

export type Reason = {
  readonly side: Side;
  /** Null when it is about the whole table. */
  readonly column: string | null;
  /** A sentence. */
  readonly text: string;
  /** A word that the column's cells hold. */
  readonly word?: string;
};

export type Hit = Measures & {
  readonly table: string;
  readonly rows: number;
  /** The table's standing, from rank 1, on each side that found it. */
  readonly sides: { readonly [Name in Side]?: Measures & { readonly rank: number } };
  /** The weightiest first. */
  readonly reasons: readonly Reason[];
};

export type HitsReport = {
  readonly searched: number;
  readonly sides: readonly Side[];
  /** The best first. */
  readonly hits: readonly Hit[];
};

export function whyFound({ reasons }: Pick<Hit, "reasons">): string {
  return reasons.map(({ text }) => text).join(" ");
}

/** One side's own ranking. */
export function rankedOn<Item extends Pick<Hit, "sides">>(hits: readonly Item[], side: Side): Item[] {
  const rank = ({ sides }: Item): number => sides[side]?.rank ?? 0;
  return hits.filter((hit) => rank(hit) > 0).sort((a, b) => rank(a) - rank(b));
}
