import { OverlapIndex } from "@/algorithms/overlap-index";
import { sketchOf } from "@/algorithms/sketch";
import { type ColumnName, nameSimilarity, readNames } from "@/nodes/integrate/match-schemas/names";
import type { ColumnNode } from "./columns";
import { chained, filed, NEAREST, undirected } from "./neighbours";
import type { Edge } from "./report";

const LEAST_SIMILARITY = 0.7;

/** Columns of one name are chained together. Different names meet through their trigrams and meanings. */
export function nameEdges(columns: readonly ColumnNode[]): Edge[] {
  const read = new Map(
    [...new Set(columns.map(({ profile }) => profile.column))].map((name) => [
      name,
      readNames([name])[0] as ColumnName,
    ]),
  );
  const nameOf = ({ profile }: ColumnNode): ColumnName => read.get(profile.column) as ColumnName;
  const groups = [
    ...filed(columns, (column) => [
      nameOf(column)
        .words.map(({ text }) => text)
        .join(""),
    ]),
  ]
    .filter(([spelling]) => spelling !== "")
    .map(([spelling, members]) => ({ spelling, members, name: nameOf(members[0] as ColumnNode) }));
  const sketches = groups.map(({ spelling, name }) =>
    sketchOf([...trigrams(spelling), ...name.phrases.flatMap(({ meanings }) => meanings.flatMap(trigrams))]),
  );
  const index = new OverlapIndex(sketches);
  return undirected(
    groups.flatMap(({ members, name }, place) => {
      const same = chained(members).map(([from, to]): Edge => ({ kind: "name", from: from.id, to: to.id, score: 1 }));
      const alike = index.holders(sketches[place] ?? new Uint32Array(), NEAREST + 1).flatMap((other) => {
        const group = groups[other];
        const score = group && other !== place ? (nameSimilarity(name, group.name) ?? 0) : 0;
        if (!group || score < LEAST_SIMILARITY) return [];
        return members.flatMap((from, turn): Edge[] => {
          const to = group.members[turn % group.members.length] as ColumnNode;
          return to.table === from.table || turn >= NEAREST * group.members.length
            ? []
            : [{ kind: "name", from: from.id, to: to.id, score }];
        });
      });
      return [...same, ...alike];
    }),
  );
}

function trigrams(text: string): string[] {
  const padded = ` ${text} `;
  return Array.from(text, (_, start) => padded.slice(start, start + 3));
}
