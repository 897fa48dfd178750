import { type ColumnNode, distinctiveness } from "../graph/columns";
import { overlaps } from "../graph/value-edges";
import { linkOf } from "./candidates";
import type { Judged } from "./choose";
import { endsOf, type Link, ownColumn, referencedColumn } from "./link";

const LEAST_SHARE = 0.5;
const LEAST_SHARED = 3;
const MOST_A_COLUMN = 4;

/**
 * Columns that share many values, from the one with fewer. Those that refer to the same key are left out, since their
 * foreign keys already say so.
 */
export function plainOverlaps(
  columns: readonly ColumnNode[],
  foreignKeys: readonly Link[],
  ruledOut: readonly Link[],
): Judged[] {
  const parents = new Map(
    foreignKeys.filter(({ pairs }) => pairs.length === 1).map((link) => [ownColumn(link), referencedColumn(link)]),
  );
  const seen = new Set(
    [
      ...foreignKeys.flatMap((link) => link.pairs.map((pair) => ({ ...link, pairs: [pair] as const }))),
      ...ruledOut,
    ].map(endsOf),
  );
  const listed = new Map<ColumnNode, number>();
  return overlaps(columns, LEAST_SHARE).flatMap(({ own: a, other: b, shared }) => {
    const [own, referenced] = a.size < b.size || (a.size === b.size && a.column.id < b.column.id) ? [a, b] : [b, a];
    const isKin = (parents.get(own.column) ?? own.column) === (parents.get(referenced.column) ?? referenced.column);
    const count = listed.get(own.column) ?? 0;
    if (shared < LEAST_SHARED || isKin || count >= MOST_A_COLUMN) return [];
    const link = { ...linkOf({ own, referenced }), shared };
    if (seen.has(endsOf(link))) return [];
    seen.add(endsOf(link));
    listed.set(own.column, count + 1);
    const distinctive = distinctiveness(own, referenced, shared);
    return {
      link,
      evidence: { distinctive },
      score: (distinctive * shared) / Math.sqrt(own.size * referenced.size),
      weights: [],
    };
  });
}
