import { count } from "@/core/words";
import { readableSql } from "./mapping-sql";
import type { JoinKind, MappingSummary, MappingTree } from "./report";
import type { Mapping } from "./search";
import { type Attribute, type Source, targetsOf } from "./stage";

/** What running a mapping gave. */
export type Yield = {
  readonly rows: number;
  /** For each target column, the rows that have a value. */
  readonly filled: readonly number[];
  /** For each side, the rows to which it brought a row. */
  readonly met: readonly number[];
};

export function summarise(
  mapping: Mapping,
  { rows, filled, met }: Yield,
  columns: readonly string[],
): Omit<MappingSummary, "name"> {
  const share = (amount = 0): number => amount / Math.max(1, rows);
  // The join is named for what it turned out to need.
  const kinds = mapping.joins.map(({ isFull }, index): JoinKind => {
    if (isFull && met[0] !== rows) return "full outer join";
    return met[index + 1] === rows ? "join" : "left outer join";
  });
  const tree = mapping.joins.reduce<MappingTree>(
    (left, { attribute, lookUp, gives }, index) => ({
      kind: kinds[index] ?? "join",
      on: [attribute, lookUp.key.name],
      matched: share(met[index + 1]),
      left,
      right: leaf(lookUp.members, gives),
    }),
    leaf(mapping.sources, targetsOf(mapping.sources[0])),
  );
  return {
    description: inWords(tree),
    isAlternative: mapping.isAlternative,
    rows,
    filled: filled.map(share),
    tree,
    sql: readableSql(mapping, columns, kinds),
  };
}

function leaf(sources: readonly Source[], columns: readonly Attribute[]): MappingTree {
  return { kind: "sources", names: sources.map(({ table }) => table.name), columns: columns.map(({ name }) => name) };
}

function inWords(tree: MappingTree): string {
  if (tree.kind !== "sources") return `${inWords(tree.left)}, ${tree.kind} ${inWords(tree.right)} on ${tree.on[0]}`;
  const [first, ...others] = tree.names;
  return others.length < 3 ? tree.names.join(" + ") : `${first} + ${count(others.length, "like source")}`;
}
