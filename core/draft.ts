import type { PipelineNode } from "./pipeline";

const COLUMN_WIDTH = 216;

/** The standard pipeline: from a folder of sources that disagree to one table of golden records. */
export function draftNodes(sources: { path: string; exclude?: string[] }, outputPath: string): PipelineNode[] {
  const nodes: PipelineNode[] = [
    { id: "sources", type: "read-folder", config: sources },
    { id: "matches", type: "match-schemas", inputs: { sources: "sources" } },
    { id: "mapped", type: "map-to-target", inputs: { sources: "sources", matches: "matches" } },
    { id: "entities", type: "resolve-entities", inputs: { records: "mapped" } },
    { id: "golden", type: "golden-record", inputs: { records: "entities" } },
    { id: "out", type: "write-file", inputs: { table: "golden" }, config: { path: outputPath } },
  ];
  // `matches` sits lower, so that the link from `sources` to `mapped` passes above it.
  return nodes.map((node, index) => ({
    ...node,
    position: { x: index * COLUMN_WIDTH, y: node.id === "matches" ? 104 : 0 },
  }));
}
