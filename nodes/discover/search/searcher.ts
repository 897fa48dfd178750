import { grouped } from "@/algorithms/grouping";
import type { Find } from "../hits/rank";
import type { Measures, Reason } from "../hits/report";
import type { Kinship } from "../kinship";
import type { TableSummary } from "../profile/report";
import { NameIndex } from "./name-index";
import { type Clue, parseQuery } from "./query";
import type { Note } from "./report";
import type { SearchOptions } from "./settings";
import type { Shelf } from "./shelf";
import { type Cells, ValueIndex } from "./value-index";
import { widen } from "./widen";

const MOST_REASONS = 5;
/** How much a find on one side adds to a stronger one on the other. */
const CORROBORATION = 0.3;

/** Cells that a scan found, beyond those that are indexed. */
export type Scanned = readonly { readonly table: string; readonly columns: readonly Cells[] }[];

/** Keyword search over many tables, wholly in memory. */
export class Searcher {
  private readonly names: NameIndex;

  constructor(
    private readonly shelf: Shelf,
    private readonly kinship: Kinship,
    notes: readonly Note[] = [],
  ) {
    const present = notes.filter(({ table, column }) =>
      kinship.byName.get(table)?.columns.some((held) => column === null || held.column === column),
    );
    this.names = new NameIndex(kinship.tables, present);
  }

  search(text: string, { within, widen: widens, certainty }: SearchOptions, scanned: Scanned = []): Find[] {
    const { values, entries } = this.shelf;
    const extra = new ValueIndex();
    const more = scanned.map(({ table, columns }) => ({ table, columns: columns.map((cells) => extra.encode(cells)) }));
    const query = parseQuery(text, (word) => [this.names, values, extra].some(({ lexicon }) => lexicon.has(word)));
    const named = this.names.clues(query);
    const clues = (named as Clue[]).concat(
      within === "names" ? [] : values.clues(query, entries).concat(extra.clues(query, more)),
      widens ? widen(named, this.kinship, query.terms.length) : [],
    );

    const unwanted = { everything: undefined, names: "value", values: "name" }[within];
    const byTable = grouped(
      clues.filter((clue) => clue.certainty >= certainty && clue.side !== unwanted),
      ({ table }) => table,
    );
    return [...byTable].flatMap(([table, own]) => {
      const summary = this.kinship.byName.get(table);
      return summary ? weigh(summary, own, query.terms.length) : [];
    });
  }
}

/** Each term counts once on each side, by its best clue. */
function weigh({ table, rows }: TableSummary, clues: Clue[], terms: number): Find {
  const best = { name: new Array<number>(terms).fill(0), value: new Array<number>(terms).fill(0) };
  const leading: Clue[] = [];
  const seconding: Clue[] = [];
  const further: Clue[] = [];
  for (const clue of clues.sort((a, b) => b.certainty - a.certainty)) {
    const side = best[clue.side];
    const isNewTerm = !best.name[clue.term] && !best.value[clue.term];
    (isNewTerm ? leading : side[clue.term] ? further : seconding).push(clue);
    side[clue.term] ||= clue.certainty;
  }
  const overall = best.name.map((byName, term) => {
    const byValue = best.value[term] ?? 0;
    const stronger = Math.max(byName, byValue);
    return stronger + (1 - stronger) * Math.min(byName, byValue) * CORROBORATION;
  });
  const { certainty = 0, coverage = 0 } = measuresOf(overall) ?? {};
  return {
    table,
    rows,
    certainty,
    coverage,
    sides: { name: measuresOf(best.name), value: measuresOf(best.value) },
    reasons: () => reasonsOf([...leading, ...seconding], further),
  };
}

function measuresOf(certainties: readonly number[]): Measures | undefined {
  const found = certainties.filter((certainty) => certainty > 0);
  if (found.length === 0) return undefined;
  return { certainty: found.reduce((a, b) => a + b) / found.length, coverage: found.length / certainties.length };
}

/** Every clue that counted, and then a few about other columns. */
function reasonsOf(leading: readonly Clue[], further: readonly Clue[]): Reason[] {
  const reasons: Reason[] = [];
  for (const { side, column, explain } of leading) {
    const reason = { side, column, ...explain() };
    if (!reasons.some(({ text }) => text === reason.text)) reasons.push(reason);
  }
  for (const { side, column, explain } of further) {
    if (reasons.length >= MOST_REASONS) break;
    if (!reasons.some((given) => given.column === column)) reasons.push({ side, column, ...explain() });
  }
  return reasons;
}
