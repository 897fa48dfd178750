import { Graph as Dagre, layout } from "@dagrejs/dagre";
import { type Level, nodeIn } from "@/core/edits/level";
import { type Connection, connectionsOf } from "@/core/edits/links";
import { move } from "@/core/edits/nodes";
import type { Graph, PipelineNode, Position } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { boundsOf, boxesOf, COLUMN_GAP, NODE_WIDTH, nodeBox, overlap, ROW_GAP } from "./geometry";

const PITCH = NODE_WIDTH + COLUMN_GAP;

/** A layered drawing of these nodes, left to right, with its top left corner at `corner`. */
function arrange(nodes: PipelineNode[], corner: Position): Map<string, Position> {
  const graph = new Dagre().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: ROW_GAP });
  // Dagre keeps nodes in plain objects, where an id such as "constructor" is not safe.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  // Taken as equally tall, nodes line up by their tops, and so by their first ports.
  const height = Math.max(...nodes.map((node) => nodeBox(node).height));
  for (const key of keys.values()) graph.setNode(key, { width: NODE_WIDTH, height });
  for (const { from, to } of connectionsOf({ level: { nodes }, catalog })) {
    const [source, target] = [keys.get(from.node), keys.get(to.node)];
    if (source && target) graph.setEdge(source, target, {});
  }
  layout(graph);
  return new Map(
    [...keys].map(([id, key]) => {
      const { x, y } = graph.node(key);
      return [id, { x: corner.x + x - NODE_WIDTH / 2, y: corner.y + y - height / 2 }];
    }),
  );
}

/** Lays out all the nodes of a level afresh, clear of its notes. */
export function laidOut(level: Level): Level {
  if (level.nodes.length === 0) return level;
  const arranged = move({ level: { nodes: level.nodes } }, arrange(level.nodes, { x: 0, y: 0 }));
  const corner = freeSpot({ nodes: [], notes: level.notes }, arranged, boundsOf(level.nodes.map(nodeBox)));
  return move({ level }, arrange(level.nodes, corner));
}

/** Lays out the nodes that have no position, at any depth, below those that have one. The same object if all have. */
export function withPositions<L extends Level>(level: L): L {
  const nodes = level.nodes.map((node) => {
    const body = node.body && withPositions(node.body);
    return body === node.body ? node : { ...node, body };
  });
  const loose = nodes.filter(({ position }) => !position);
  if (loose.length === 0)
    return nodes.every((node, index) => node === level.nodes[index]) ? level : { ...level, nodes };
  const taken = boundsOf(boxesOf({ ...level, nodes: nodes.filter(({ position }) => position) }));
  const corner = { x: taken.x, y: taken.y + taken.height + (taken.height && 2 * ROW_GAP) };
  return { ...level, ...move({ level: { ...level, nodes } }, arrange(loose, corner)) };
}

/** `near`, or the first place below it where `added` would cover nothing of `graph`. */
export function freeSpot(graph: Graph, added: Graph, near: Position): Position {
  const spot = { ...boundsOf(boxesOf(added)), x: Math.round(near.x), y: Math.round(near.y) };
  for (const box of boxesOf(graph).sort((a, b) => a.y - b.y)) {
    if (overlap({ ...spot, height: spot.height + ROW_GAP / 2 }, box)) spot.y = box.y + box.height + ROW_GAP;
  }
  return { x: spot.x, y: spot.y };
}

/** The column after `from`, or else the one before `to`. */
export function spotBeside(level: Level, { from, to }: Partial<Connection>): Position | undefined {
  const [source, target] = [from, to].map((end) => end && nodeIn(level, end.node)?.position);
  return source ? { x: source.x + PITCH, y: source.y } : target && { x: target.x - PITCH, y: target.y };
}

/** Gives a node that was put on a link a column of its own, pushing what follows it to the right. */
export function makeRoom(level: Level, id: string, { from, to }: Connection): Level {
  const [source, inserted, target] = [from.node, id, to.node].map((each) => nodeIn(level, each)?.position);
  if (!inserted) return level;
  const x = Math.max(inserted.x, (source?.x ?? -Infinity) + PITCH);
  const pushed =
    target && target.x > (source?.x ?? -Infinity) ? pushedRight(level, target.x, x + PITCH - target.x) : [];
  return move({ level }, new Map([...pushed, [id, { ...inserted, x }]]));
}

/** Pushes what lies to the right of a subnetwork far enough for its nodes to take its place. */
export function roomToExpand(level: Level, subnetwork: PipelineNode): Level {
  const { width } = boundsOf((subnetwork.body?.nodes ?? []).map(nodeBox));
  const edge = nodeBox(subnetwork).x + NODE_WIDTH;
  const nearest = Math.min(...level.nodes.map((node) => nodeBox(node).x).filter((x) => x >= edge));
  return move({ level }, new Map(pushedRight(level, edge, edge - NODE_WIDTH + width + COLUMN_GAP - nearest)));
}

function pushedRight({ nodes }: Level, edge: number, by: number): [string, Position][] {
  return nodes.flatMap(({ id, position }) =>
    by > 0 && position && position.x >= edge ? [[id, { ...position, x: position.x + by }]] : [],
  );
}
