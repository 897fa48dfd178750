import type { Catalog } from "../node";
import { FORMAT_VERSION, type Graph, type Pipeline, type PipelineNode, type Position } from "../pipeline";
import { followRenames } from "./follow-renames";
import { defined, freeId, type Level, noteKey, refiled, type Site } from "./level";
import { type Connection, connectionsOf, type End, wired } from "./links";
import { addNote } from "./nodes";

/** The selected nodes and notes, with the links among them. */
export function copy(site: Site, keys: readonly string[]): Graph {
  const chosen = new Set(keys);
  const nodes = site.level.nodes.filter(({ id }) => chosen.has(id)).map(anonymous);
  const notes = site.level.notes?.filter((note) => chosen.has(noteKey(note)));
  const among = connectionsOf(site).filter(({ from, to }) => chosen.has(from.node) && chosen.has(to.node));
  return wired({ nodes, notes }, among, site.catalog);
}

/** A copy is a new node: it has no claim on the original's decisions, entity ids or results. */
export function anonymous(node: PipelineNode): PipelineNode {
  const body = node.body && { ...node.body, nodes: node.body.nodes.map(anonymous) };
  return defined({ ...node, identity: undefined, pinned: undefined, body });
}

/** Adds a graph under free ids, with its top left corner at `at`. Its links to anything outside it are dropped. */
export function paste(site: Site, graph: Graph, at: Position): Level {
  const ids = new Map<string, string>();
  for (const { id } of graph.nodes) ids.set(id, freeId(site, id, [...ids.values()]));
  const corner = cornerOf(graph);
  const shifted = ({ x, y }: Position): Position => ({
    x: Math.round(x - corner.x + at.x),
    y: Math.round(y - corner.y + at.y),
  });
  const renamed = (end: End): End => ({ ...end, node: ids.get(end.node) ?? end.node });
  const among = connectionsOf({ level: graph, catalog: site.catalog })
    .filter(({ from }) => ids.has(from.node))
    .map(({ from, to }) => ({ from: renamed(from), to: renamed(to) }));
  const nodes = underNewIds(graph, ids, among, site.catalog).map((node) =>
    defined({ ...node, position: node.position && shifted(node.position) }),
  );
  return (graph.notes ?? []).reduce(
    (level, note) => addNote({ ...site, level }, { ...note, position: shifted(note.position) }),
    wired({ ...site.level, nodes: [...site.level.nodes, ...nodes] }, [...connectionsOf(site), ...among], site.catalog),
  );
}

/** Their queries and settings follow, so that they name the copies' tables. */
function underNewIds(
  graph: Graph,
  ids: ReadonlyMap<string, string>,
  among: readonly Connection[],
  catalog: Catalog,
): PipelineNode[] {
  const before: Pipeline = { version: FORMAT_VERSION, name: "", nodes: graph.nodes.map(anonymous) };
  const nodes = before.nodes.map((node) => {
    const id = ids.get(node.id) ?? node.id;
    return refiled({ ...node, id }, node.id, id);
  });
  return followRenames(before, wired({ ...before, nodes }, among, catalog), catalog).pipeline.nodes.map(anonymous);
}

/** The top left corner of what has a position. */
export function cornerOf({ nodes, notes = [] }: Graph): Position {
  const positions = [...nodes, ...notes].flatMap(({ position }) => position ?? []);
  if (positions.length === 0) return { x: 0, y: 0 };
  return { x: Math.min(...positions.map(({ x }) => x)), y: Math.min(...positions.map(({ y }) => y)) };
}
