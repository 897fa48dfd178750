import { OverlapIndex } from "@/algorithms/overlap-index";
import { sharedHashes, unpackSketch } from "@/algorithms/sketch";
import { isUnique } from "../profile/candidate-keys";
import type { TableProfile } from "../profile/report";
import type { Concept, Edge, KnowledgeGraph } from "./report";

/** The graph of some profiles. It reads no data. */
export function buildGraph(profiles: readonly TableProfile[], _concepts: readonly Concept[] = []): KnowledgeGraph {
  const all = profiles.flatMap(({ table, columns }) =>
    columns.map((profile) => ({ table, profile, sketch: unpackSketch(profile.whole ? "" : profile.sketch) })),
  );
  const index = new OverlapIndex(all.map(({ sketch }) => sketch));
  const edges = all.flatMap((own, from) =>
    index.holders(own.sketch, 8).flatMap((to): Edge[] => {
      const other = all[to];
      if (!other || other.table === own.table) return [];
      const score = sharedHashes(own.sketch, other.sketch) / own.sketch.length;
      return score < 0.6 ? [] : [{ kind: isUnique(other.profile) ? "key" : "containment", from, to, score }];
    }),
  );
  return { columns: all.map(({ table, profile }) => ({ table, column: profile.column })), edges };
}
