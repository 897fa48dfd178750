import type { Hit, Measures, Side } from "./report";
import type { RankBy } from "./settings";

/** A hit that has yet to be ranked among the others. */
export type Find = Omit<Hit, "sides"> & { readonly sides: { readonly [Name in Side]?: Measures } };

/** Orders what was found, and ranks it on each side apart. Equal tables go by name. */
export function rankHits(finds: readonly Find[], sides: readonly Side[], by: RankBy): Hit[] {
  const tieBreak = by === "coverage" ? "certainty" : "coverage";
  const bestFirst = (a: Measures & { table: string }, b: Measures & { table: string }): number =>
    b[by] - a[by] || b[tieBreak] - a[tieBreak] || (a.table < b.table ? -1 : 1);

  const standings = new Map<string, Hit["sides"]>();
  for (const side of sides) {
    const entries = finds.flatMap(({ table, sides: { [side]: own } }) => (own ? { table, ...rounded(own) } : []));
    for (const [place, { table, ...measures }] of entries.sort(bestFirst).entries()) {
      standings.set(table, { ...standings.get(table), [side]: { ...measures, rank: place + 1 } });
    }
  }
  return finds.map((find) => ({ ...find, ...rounded(find), sides: standings.get(find.table) ?? {} })).sort(bestFirst);
}

function rounded({ certainty, coverage }: Measures): Measures {
  return { certainty: Math.round(certainty * 1000) / 1000, coverage: Math.round(coverage * 1000) / 1000 };
}
