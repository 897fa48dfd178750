import { OverlapIndex } from "@/algorithms/overlap-index";
import { type ColumnNode, distinctiveness, isSerial, type TableNode, type ValueSet } from "../graph/columns";
import { filed } from "../graph/neighbours";
import { naming } from "../key-names";
import { areExtracts, linkOf } from "./candidates";
import { containmentOf, type Link, type Pair } from "./link";

const CROWD = 40;
const HOLDERS = 12;
const MOST_A_TABLE = 6;
const SUPPORTED = 0.6;

/** How alike the names of a column and of a part of a key are, from 0 to 1. */
export function partNaming({ own: { column: own }, referenced: { column: part } }: Pair): number {
  if (own.concept !== undefined && own.concept === part.concept) return 1;
  const ofTable = part.name.thing.length === 0 ? part.table.thing : [...part.table.thing, ...part.name.thing];
  return Math.max(
    naming(own.name.thing, part.name.thing),
    naming(own.name.thing, ofTable),
    0.8 * naming(own.name.thing, part.table.thing),
  );
}

/** How far a column's name or values say that it belongs with a part of a key, from 0 to 1. */
export function partSupport(pair: Pair): number {
  return Math.max(partNaming(pair), distinctiveness(pair.own, pair.referenced, linkOf(pair, 1).shared));
}

/**
 * Pairs of columns that may refer to a key of two. Each must lie within its part of the key, and one at least must be
 * like it in name or share telling values. Whether the combinations do too, only the data can say.
 */
export function compositeLinks(tables: readonly TableNode[], least: number): Link[] {
  const keys = tables.flatMap(({ profile, columns }) =>
    profile.keys
      .map((names) => names.flatMap((name) => columns.find((column) => column.profile.column === name)?.sets[0] ?? []))
      .filter((parts, place) => parts.length === 2 && profile.keys[place]?.length === 2),
  );
  const keysOf = filed(keys, (parts) => parts);
  const parts = [...keysOf.keys()];
  const byName = filed(parts, ({ column }) => termsOf(column));
  const hashed = parts.filter((part) => !isSerial(part));
  const byValue = new OverlapIndex(hashed.map(({ hashes }) => hashes));

  return tables.flatMap((table) => {
    const sets = table.columns.flatMap(({ sets: [set], profile }) => (set && profile.distinct > 1 ? [set] : []));
    const near = sets.flatMap((set) => [
      ...termsOf(set.column).flatMap((term) =>
        (byName.get(term)?.length ?? 0) > CROWD ? [] : (byName.get(term) ?? []),
      ),
      ...byValue.holders(set.hashes, HOLDERS).map((place) => hashed[place] as ValueSet),
    ]);
    return [...new Set(near.flatMap((part) => keysOf.get(part) ?? []))]
      .flatMap((key) => linksTo(key, sets, least))
      .sort((a, b) => b.support - a.support)
      .slice(0, MOST_A_TABLE)
      .map(({ link }) => link);
  });
}

function termsOf({ name, concept }: ColumnNode): string[] {
  return [
    ...(name.thing.length > 0 ? [name.thing.join(""), name.thing.at(-1) ?? ""] : []),
    ...(concept === undefined ? [] : [concept]),
  ];
}

function linksTo(
  key: readonly ValueSet[],
  sets: readonly ValueSet[],
  least: number,
): { link: Link; support: number }[] {
  const within = (referenced: ValueSet): { pair: Pair; support: number }[] =>
    sets
      .filter(({ column }) => column.table !== referenced.column.table && !areExtracts(column, referenced.column))
      .flatMap((own) => {
        const pair = { own, referenced };
        const link = linkOf(pair, 1, least);
        if (containmentOf(link) < least) return [];
        return {
          pair,
          support: partSupport(pair),
          fit: own.size / referenced.size,
        };
      })
      .sort((a, b) => b.support - a.support || b.fit - a.fit)
      .slice(0, 2);
  const firsts = within(key[0] as ValueSet);
  const seconds = firsts.length > 0 ? within(key[1] as ValueSet) : [];
  return firsts.flatMap((first) =>
    seconds.flatMap((second) => {
      if (first.pair.own === second.pair.own || Math.max(first.support, second.support) < SUPPORTED) return [];
      const size = Math.max(first.pair.own.size, second.pair.own.size);
      const referencedSize = first.pair.referenced.column.profile.rows;
      const link: Link = {
        pairs: [first.pair, second.pair],
        size,
        referencedSize,
        shared: size,
        comparison: null,
        isEstimate: true,
      };
      return { link, support: first.support + second.support };
    }),
  );
}
