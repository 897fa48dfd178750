import { kindOf } from "@/core/column-kind";
import { type ColumnName, nameSimilarity, readNames } from "../../integrate/match-schemas/names";
import type { EdgeKind } from "../graph/report";
import { isTelling, type Kin, type Kinship } from "../kinship";
import type { ColumnSummary, TableSummary } from "../profile/report";

const LEAST_LIKENESS = 0.5;
/** A name alone is never quite proof. */
const NAME = 0.8;
const SAME_MEANING = 0.6;
const SAME_PATTERN = 0.3;
const OTHER_TYPE = 0.7;

const EDGE_WEIGHTS: Readonly<Record<EdgeKind, number>> = {
  name: 0,
  concept: 0.9,
  values: 0.85,
  containment: 0.75,
  // A column that refers to a key is a reason to join, and only with other signs one to stack.
  key: 0.25,
  distribution: 0.4,
};

/** Two columns that a union would put one under the other. */
export interface Counterpart {
  readonly column: string;
  readonly other: string;
  readonly likeness: number;
}

/** Gives the function that pairs a table's columns, one to one, with those of any other. */
export function counterpartFinder(subject: TableSummary, kinship: Kinship): (other: TableSummary) => Counterpart[] {
  const names = subject.columns.map(({ column }) => nameOf(column));
  // Most names occur in many tables.
  const byName = new Map<string, number[]>();
  function nameLikenesses(column: string): number[] {
    const known = byName.get(column);
    if (known) return known;
    const name = nameOf(column);
    const likenesses = names.map(
      (own, place) => nameSimilarity(own, name) ?? (subject.columns[place]?.column === column ? 0.7 : 0),
    );
    byName.set(column, likenesses);
    return likenesses;
  }

  return (other) => {
    const pairs = subject.columns.flatMap((own, place) => {
      const kin = kinship.of({ table: subject.table, column: own.column }).filter(({ table }) => table === other.table);
      return other.columns.flatMap((theirs) => {
        const likeness = likenessOf(own, theirs, nameLikenesses(theirs.column)[place] ?? 0, kin);
        return likeness < LEAST_LIKENESS ? [] : { column: own.column, other: theirs.column, likeness };
      });
    });
    const chosen: Counterpart[] = [];
    for (const pair of pairs.sort((a, b) => b.likeness - a.likeness)) {
      if (!chosen.some(({ column, other }) => column === pair.column || other === pair.other)) chosen.push(pair);
    }
    return chosen;
  };
}

function nameOf(column: string): ColumnName {
  return readNames([column])[0] as ColumnName;
}

/** The signs are taken as independent. */
function likenessOf(own: ColumnSummary, theirs: ColumnSummary, byName: number, kin: readonly Kin[]): number {
  const edges = kin.filter(({ column }) => column === theirs.column);
  const [pattern, theirPattern] = [own.patterns[0], theirs.patterns[0]];
  const signs = [
    NAME * byName,
    Math.max(0, ...edges.map(({ kind, score }) => EDGE_WEIGHTS[kind] * (0.5 + 0.5 * score))),
    isTelling(own.meaning) && own.meaning === theirs.meaning ? SAME_MEANING : 0,
    pattern && pattern.pattern === theirPattern?.pattern ? SAME_PATTERN * pattern.share * theirPattern.share : 0,
  ];
  const typesAgree = kindOf(own.type) === kindOf(theirs.type) || own.distinct === 0 || theirs.distinct === 0;
  return (1 - signs.reduce((doubt, sign) => doubt * (1 - sign), 1)) * (typesAgree ? 1 : OTHER_TYPE);
}
