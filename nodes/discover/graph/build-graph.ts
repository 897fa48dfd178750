import type { TableProfile } from "../profile/report";
import { type ColumnNode, tableNodes } from "./columns";
import { distributionEdges } from "./distribution-edges";
import { nameEdges } from "./name-edges";
import { chained, filed } from "./neighbours";
import type { Concept, Edge, KnowledgeGraph } from "./report";
import { valueEdges } from "./value-edges";

/** The graph of some profiles. It reads no data, and compares each column with a bounded number of others. */
export function buildGraph(profiles: readonly TableProfile[], concepts: readonly Concept[] = []): KnowledgeGraph {
  const columns = tableNodes(profiles, concepts).flatMap((table) => table.columns);
  return {
    columns: columns.map(({ table, profile }) => ({ table: table.profile.table, column: profile.column })),
    edges: [...nameEdges(columns), ...valueEdges(columns), ...distributionEdges(columns), ...conceptEdges(columns)],
  };
}

function conceptEdges(columns: readonly ColumnNode[]): Edge[] {
  return [...filed(columns, ({ concept }) => (concept === undefined ? [] : [concept]))].flatMap(([concept, members]) =>
    chained(members).map(([from, to]): Edge => ({ kind: "concept", from: from.id, to: to.id, score: 1, concept })),
  );
}
