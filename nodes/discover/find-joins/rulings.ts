import type { Table } from "@/core/table";
import type { ColumnNode, TableNode, ValueSet } from "../graph/columns";
import { aliasedLink } from "./aliases";
import { linkOf, pairings } from "./candidates";
import { endsOf, type Link, type Pair } from "./link";
import type { JoinSubject } from "./questions";

/** What a database or a person says of a join. */
export interface Ruling {
  readonly subject: JoinSubject;
  readonly basis: "declared" | "confirmed" | "rejected";
}

export interface Given {
  readonly link: Link;
  readonly basis: Ruling["basis"];
}

export function declaredRulings(tables: readonly Table[]): Ruling[] {
  return tables.flatMap(({ name, declared }) =>
    (declared?.foreignKeys ?? []).map(
      ({ columns, table, referenced }): Ruling => ({
        subject: { table: name, columns: [...columns], referencedTable: table, referencedColumns: [...referenced] },
        basis: "declared",
      }),
    ),
  );
}

/** The rulings whose columns are all there. Of two on the same join, the later holds. */
export function givenLinks(rulings: readonly Ruling[], nodes: readonly TableNode[]): Given[] {
  const byName = new Map(nodes.map((node) => [node.profile.table, node]));
  const find = (table: string, names: readonly string[]): ColumnNode[] =>
    names.flatMap((name) => byName.get(table)?.columns.find(({ profile }) => profile.column === name) ?? []);
  const given = rulings.flatMap(({ subject, basis }) => {
    const [own, keys] = [
      find(subject.table, subject.columns),
      find(subject.referencedTable, subject.referencedColumns),
    ];
    if (own.length === 0 || own.length < subject.columns.length || keys.length !== own.length) return [];
    return { link: linkBetween(own, keys, basis !== "declared"), basis };
  });
  return [...new Map(given.map((ruling) => [endsOf(ruling.link), ruling])).values()];
}

function linkBetween(own: readonly ColumnNode[], keys: readonly ColumnNode[], mayNormalise: boolean): Link {
  const pairs = own.map((column, place) => ({ own: setOf(column), referenced: setOf(keys[place] as ColumnNode) })) as [
    Pair,
    ...Pair[],
  ];
  const [first] = pairs;
  const plain = linkOf(first, 1);
  if (pairs.length > 1 || first.own.size === 0) return { ...plain, pairs, isEstimate: true };
  if (!mayNormalise) return plain;
  const best = pairings(first.own.column, first.referenced.column)
    .map((pair) => linkOf(pair, Number(first.own.column.profile.prefix === first.referenced.column.profile.prefix)))
    .reduce((most, link) => (link.shared > most.shared ? link : most), linkOf(first, 0));
  return aliasedLink(best, true) ?? best;
}

/** A declared key can be of any type, or be empty. */
function setOf(column: ColumnNode): ValueSet {
  return column.sets[0] ?? { column, hashes: new Uint32Array(), rate: 1, size: 0, run: null, prefix: "" };
}
