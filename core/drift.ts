import type { ColumnShape } from "./table";
import { quotedList } from "./words";

/** How a source's columns differ from those of an earlier reading. */
export type Drift = {
  readonly lost: readonly string[];
  readonly gained: readonly string[];
  /** A guess, from names, places and types. */
  readonly renamed: readonly { readonly from: string; readonly to: string }[];
};

const LEAST_LIKENESS = 0.5;

/** A change of order alone is no drift: columns are used by name. */
export function compareColumns(before: readonly ColumnShape[], after: readonly ColumnShape[]): Drift {
  const old = missingFrom(after, before);
  const fresh = missingFrom(before, after);
  const pairs = old.flatMap((from) => fresh.map((to) => ({ from, to, likeness: likeness(from, to) })));
  const lost = new Set(old.map(({ name }) => name));
  const gained = new Set(fresh.map(({ name }) => name));
  const renamed: Drift["renamed"][number][] = [];
  for (const { from, to, likeness } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness < LEAST_LIKENESS || !lost.has(from.name) || !gained.has(to.name)) continue;
    lost.delete(from.name);
    gained.delete(to.name);
    renamed.push({ from: from.name, to: to.name });
  }
  return { lost: [...lost], gained: [...gained], renamed };
}

/** The end of a sentence that starts with the source's name, or nothing if there is no drift. */
export function describeDrift({ lost, gained, renamed }: Drift): string | undefined {
  const changes = [
    ...(lost.length > 0 ? [`has lost ${quotedList(lost)}`] : []),
    ...(gained.length > 0 ? [`has gained ${quotedList(gained)}`] : []),
    ...renamed.map(({ from, to }) => `seems to have renamed "${from}" to "${to}"`),
  ];
  return changes.length > 0 ? changes.join("; ") : undefined;
}

type Placed = ColumnShape & { readonly place: string; readonly bigrams: ReadonlySet<string> };

/** A column's place is its distance from the last column before it that both readings have. */
function missingFrom(others: readonly ColumnShape[], columns: readonly ColumnShape[]): Placed[] {
  const shared = new Set(others.map(({ name }) => name));
  let anchor = { name: "", index: -1 };
  return columns.flatMap((column, index) => {
    if (shared.has(column.name)) {
      anchor = { name: column.name, index };
      return [];
    }
    return [{ ...column, place: `${index - anchor.index} ${anchor.name}`, bigrams: bigrams(column.name) }];
  });
}

/** Dice's coefficient of the names, raised when one column stands in the other's place with its type. */
function likeness(a: Placed, b: Placed): number {
  const shared = [...a.bigrams].filter((bigram) => b.bigrams.has(bigram)).length;
  const takesPlace = a.place === b.place && (!a.type || !b.type || a.type === b.type);
  return (2 * shared) / (a.bigrams.size + b.bigrams.size) + (takesPlace ? LEAST_LIKENESS : 0);
}

function bigrams(name: string): Set<string> {
  const letters = ` ${name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")} `;
  return new Set(Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2)));
}
