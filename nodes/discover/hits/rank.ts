import type { Hit, Measures, Reason, Side } from "./report";
import type { RankBy } from "./settings";

/** A hit whose reasons are put into words only if it is shown: a search can find thousands of tables. */
export type Ranked = Omit<Hit, "reasons"> & { reasons(): readonly Reason[] };

/** A hit that has yet to be ranked among the others. */
export type Find = Omit<Ranked, "sides"> & { readonly sides: { readonly [Name in Side]?: Measures } };

type Entry = Measures & { readonly table: string };

/** Orders what was found, and ranks it on each side apart. Equal tables go by name. */
export function rankHits(finds: readonly Find[], sides: readonly Side[], by: RankBy): Ranked[] {
  const bestFirst = (a: Entry, b: Entry): number => {
    const [certainty, coverage] = [b.certainty - a.certainty, b.coverage - a.coverage];
    return (by === "coverage" ? coverage || certainty : certainty || coverage) || (a.table < b.table ? -1 : 1);
  };
  const standings = finds.map((): { -readonly [Name in Side]?: Hit["sides"][Name] } => ({}));
  for (const side of sides) {
    const entries = finds.flatMap(({ table, sides: { [side]: own } }, place) =>
      own ? { table, place, certainty: rounded(own.certainty), coverage: rounded(own.coverage) } : [],
    );
    for (const [before, { place, certainty, coverage }] of entries.sort(bestFirst).entries()) {
      (standings[place] ?? {})[side] = { certainty, coverage, rank: before + 1 };
    }
  }
  return finds
    .map(({ table, rows, certainty, coverage, reasons }, place) => ({
      table,
      rows,
      certainty: rounded(certainty),
      coverage: rounded(coverage),
      sides: standings[place] ?? {},
      reasons,
    }))
    .sort(bestFirst);
}

export function explained(hit: Ranked): Hit {
  return { ...hit, reasons: hit.reasons() };
}

function rounded(share: number): number {
  return Math.round(share * 1000) / 1000;
}
