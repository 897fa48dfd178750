import { OverlapIndex } from "@/algorithms/overlap-index";
import { type ColumnNode, distinctiveness, isSerial, sharedValues, type ValueSet } from "./columns";
import { NEAREST, undirected } from "./neighbours";
import type { Edge } from "./report";

const LEAST_JACCARD = 0.3;
const LEAST_CONTAINMENT = 0.6;
const LEAST_DISTINCTIVENESS = 0.5;

/** Two columns of different tables that share more values than chance explains. */
export interface Overlap {
  readonly own: ValueSet;
  readonly other: ValueSet;
  readonly shared: number;
}

/** Each column's greatest overlaps, of those that are at least this share of the smaller side. */
export function overlaps(columns: readonly ColumnNode[], leastShare = 0): Overlap[] {
  const sets = columns.flatMap(({ sets: [set] }) => (set && !isSerial(set) ? [set] : []));
  const index = new OverlapIndex(sets.map(({ hashes }) => hashes));
  return sets.flatMap((own) =>
    index.holders(own.hashes, 2 * NEAREST).flatMap((place) => {
      const other = sets[place] as ValueSet;
      if (other.column.table === own.column.table) return [];
      const wanted = leastShare * Math.min(own.size, other.size);
      const shared = sharedValues(own, other, wanted);
      if (shared < wanted) return [];
      // Many numbers in one range meet by chance.
      const chance = own.run && other.run ? own.size * other.run.density : 0;
      const isTelling = distinctiveness(own, other, shared) >= LEAST_DISTINCTIVENESS;
      return isTelling && (shared > 1.2 * chance || other.column.isKey) ? { own, other, shared } : [];
    }),
  );
}

export function valueEdges(columns: readonly ColumnNode[]): Edge[] {
  const similar: Edge[] = [];
  const contained = new Map<string, Edge>();
  for (const { own, other, shared } of overlaps(columns)) {
    const jaccard = shared / (own.size + other.size - shared);
    if (jaccard >= LEAST_JACCARD)
      similar.push({ kind: "values", from: own.column.id, to: other.column.id, score: jaccard });
    for (const [part, whole] of [
      [own, other],
      [other, own],
    ] as const) {
      const [from, to, score] = [part.column.id, whole.column.id, shared / part.size];
      if (score >= LEAST_CONTAINMENT)
        contained.set(`${from} ${to}`, { kind: whole.column.isKey ? "key" : "containment", from, to, score });
    }
  }
  return [...undirected(similar), ...contained.values()];
}
