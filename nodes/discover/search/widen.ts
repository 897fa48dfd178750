import type { ColumnRef, EdgeKind } from "../graph/report";
import { isTelling, type Kin, type Kinship } from "../kinship";
import { MEANINGS, type Meaning } from "../profile/report";
import type { NameClue } from "./name-index";
import type { Clue } from "./query";

/** A weaker match by name is not followed further. */
const LEAST_SEED = 0.55;
/** For each term. A word that names hundreds of columns has found enough. */
const MOST_SEEDS = 100;
const SAME_MEANING = 0.55;

const LINKS: Readonly<Record<Exclude<EdgeKind, "name">, { weight: number; wording: string }>> = {
  concept: { weight: 0.8, wording: "stands for the same concept as" },
  key: { weight: 0.7, wording: "shares its values with" },
  values: { weight: 0.7, wording: "shares its values with" },
  containment: { weight: 0.65, wording: "shares its values with" },
  distribution: { weight: 0.4, wording: "is distributed like" },
};

/**
 * Voyager's forwarding: from the columns that match by name to those that hold the same kind of values under another
 * name. A table that matches stands for its key, and so leads to the columns that refer to it.
 */
export function widen(named: readonly NameClue[], kinship: Kinship, terms: number): Clue[] {
  return Array.from({ length: terms }, (_, term) => {
    const seeds = named.filter((clue) => clue.term === term && clue.side === "name" && clue.certainty >= LEAST_SEED);
    const isNamed = new Set(seeds.map(({ table, column }) => `${table}\0${column}`));
    const strongest = seeds.sort((a, b) => b.certainty - a.certainty).slice(0, MOST_SEEDS);
    return [...strongest.flatMap((seed) => alongEdges(seed, kinship)), ...byMeaning(strongest, kinship)].filter(
      ({ table, column }) => !isNamed.has(`${table}\0${column}`),
    );
  }).flat();
}

/** `BillingCity` says less of what its values are than `City` does. */
function strength({ certainty, share }: NameClue): number {
  return certainty * (0.5 + 0.5 * share);
}

function alongEdges(seed: NameClue, kinship: Kinship): Clue[] {
  const key = kinship.byName.get(seed.table)?.keys.find(({ length }) => length === 1)?.[0];
  const column = seed.column ?? key;
  if (column === undefined) return [];
  const isFollowed = ({ kind, isFrom }: Kin): boolean => seed.column !== null || (kind === "key" && isFrom);
  return kinship
    .of({ table: seed.table, column })
    .filter(isFollowed)
    .flatMap((kin) => {
      if (kin.kind === "name") return [];
      const { weight, wording } = LINKS[kin.kind];
      const certainty = strength(seed) * weight * (0.5 + 0.5 * kin.score);
      return clue(kin, seed.term, certainty, `${wording} "${column}" of "${seed.table}"`);
    });
}

function byMeaning(seeds: readonly NameClue[], { tables, byName }: Kinship): Clue[] {
  const seedOf = new Map<Meaning | null, NameClue>();
  for (const seed of seeds) {
    const meaning = byName.get(seed.table)?.columns.find(({ column }) => column === seed.column)?.meaning ?? null;
    if (isTelling(meaning) && !seedOf.has(meaning)) seedOf.set(meaning, seed);
  }
  if (seedOf.size === 0) return [];
  return tables.flatMap(({ table, columns }) =>
    columns.flatMap(({ column, meaning }) => {
      const seed = seedOf.get(meaning);
      if (!seed || !meaning) return [];
      const wording = `holds values of the kind "${MEANINGS[meaning]}", as "${seed.column}" of "${seed.table}" does`;
      return clue({ table, column }, seed.term, strength(seed) * SAME_MEANING, wording);
    }),
  );
}

function clue({ table, column }: ColumnRef, term: number, certainty: number, wording: string): Clue {
  return { table, column, side: "value", term, certainty, explain: () => ({ text: `Column "${column}" ${wording}.` }) };
}
