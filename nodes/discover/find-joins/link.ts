import type { ColumnNode, ValueSet } from "../graph/columns";
import type { JoinSubject } from "./questions";
import type { Comparison } from "./report";

/** One column of a possible join, and the column that it would refer to. */
export interface Pair {
  readonly own: ValueSet;
  readonly referenced: ValueSet;
}

/** A possible join, and what is known of its values. */
export interface Link {
  readonly pairs: readonly [Pair, ...Pair[]];
  /** Distinct values, or combinations of them: on each side, and on both. */
  readonly size: number;
  readonly referencedSize: number;
  readonly shared: number;
  /** Null until the data has been looked at, or both columns' values are known in full. */
  readonly comparison: Comparison | null;
  /** Whether `shared` is a guess that the data must bear out. */
  readonly isEstimate: boolean;
  readonly aliases?: readonly (readonly [string, string])[];
}

export function ownColumn({ pairs }: Link): ColumnNode {
  return pairs[0].own.column;
}

export function referencedColumn({ pairs }: Link): ColumnNode {
  return pairs[0].referenced.column;
}

export function containmentOf({ shared, size }: Link): number {
  return size === 0 ? 0 : shared / size;
}

export function coverageOf({ shared, referencedSize }: Link): number {
  return referencedSize === 0 ? 0 : Math.min(1, shared / referencedSize);
}

export function dropsPrefix({ pairs: [{ own, referenced }] }: Link): boolean {
  return own.prefix !== referenced.prefix;
}

export function subjectOf(link: Link): JoinSubject {
  return {
    table: ownColumn(link).table.profile.table,
    columns: link.pairs.map(({ own }) => own.column.profile.column),
    referencedTable: referencedColumn(link).table.profile.table,
    referencedColumns: link.pairs.map(({ referenced }) => referenced.column.profile.column),
  };
}

/** The same for all links from the same columns. */
export function originOf({ pairs }: Link): string {
  return pairs
    .map(({ own }) => own.column.id)
    .sort()
    .join();
}

/** The same for all links between the same columns, in either direction. */
export function endsOf({ pairs }: Link): string {
  return pairs
    .map(({ own, referenced }) => [own.column.id, referenced.column.id].sort().join("-"))
    .sort()
    .join();
}
