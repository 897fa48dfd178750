import type { ColumnNode } from "./columns";
import type { Edge } from "./report";

/** How many edges of one kind a column gives rise to. */
export const NEAREST = 8;

/** Items under each of their terms. */
export function filed<Item, Term>(items: Iterable<Item>, termsOf: (item: Item) => Iterable<Term>): Map<Term, Item[]> {
  const index = new Map<Term, Item[]>();
  for (const item of items) {
    for (const term of termsOf(item)) {
      const entry = index.get(term);
      if (!entry) index.set(term, [item]);
      else if (entry.at(-1) !== item) entry.push(item);
    }
  }
  return index;
}

/** Pairs each column with the next few, which keeps a large group connected without listing all its pairs. */
export function chained(members: readonly ColumnNode[], reach = NEAREST): [ColumnNode, ColumnNode][] {
  return members.flatMap((from, place) =>
    members
      .slice(place + 1, place + 1 + reach)
      .flatMap((to): [ColumnNode, ColumnNode][] => (to.table === from.table ? [] : [[from, to]])),
  );
}

/** Edges without direction, each once. */
export function undirected(edges: readonly Edge[]): Edge[] {
  const ordered = edges.map((edge) => (edge.from < edge.to ? edge : { ...edge, from: edge.to, to: edge.from }));
  return [...new Map(ordered.map((edge) => [`${edge.from} ${edge.to}`, edge])).values()];
}
