import { type Level, noteKey } from "@/core/edits/level";
import { connectionKey, connectionsOf, INLET, OUTLET } from "@/core/edits/links";
import { catalog } from "@/nodes/specs";
import type { BoundaryFlowNode } from "./boundary-node";
import { type Box, boundsOf, COLUMN_GAP, HEAD_HEIGHT, nodeBox, noteBox, PORT_HEIGHT } from "./geometry";
import type { LinkFlowEdge } from "./link-edge";
import type { NoteFlowNode } from "./note-node";
import type { StepFlowNode } from "./step-node";

export type FlowNode = StepFlowNode | NoteFlowNode | BoundaryFlowNode;

const BOUNDARY_WIDTH = 104;
const BOUNDARY_HEAD = 28;

/**
 * React Flow's nodes for a level. One that has not changed stays the same object, and one that has keeps what React
 * Flow measured of it: without that, its links would vanish.
 */
export function flowNodes(level: Level, selection: readonly string[], before: readonly FlowNode[]): FlowNode[] {
  const selected = new Set(selection);
  const known = new Map(before.map((node) => [node.id, node]));
  const wanted: FlowNode[] = [
    ...(level.notes ?? []).map(
      (note): FlowNode => ({
        id: noteKey(note),
        type: "note",
        data: { note },
        ariaLabel: "Note card",
        zIndex: -1,
        ...framed(noteBox(note)),
      }),
    ),
    ...level.nodes.map(
      (node): FlowNode => ({
        id: node.id,
        type: "step",
        data: { node },
        ariaLabel: `Node ${node.id}`,
        ...framed(nodeBox(node)),
      }),
    ),
    ...boundaries(level),
  ];
  return wanted.map((node) => {
    const old = known.get(node.id);
    const isSelected = selected.has(node.id);
    if (!old || Object.values(old.data)[0] !== Object.values(node.data)[0])
      return { ...old, ...node, selected: isSelected };
    return old.selected === isSelected ? old : { ...old, selected: isSelected };
  });
}

function framed({ x, y, width, height }: Box): Pick<FlowNode, "position" | "width" | "height"> {
  return { position: { x, y }, width, height };
}

/** A subnetwork's inputs stand to the left of its nodes, and its outputs to the right. */
function boundaries({ nodes, inputs, outputs }: Level): BoundaryFlowNode[] {
  if (!inputs || !outputs) return [];
  const { x, y, width } = boundsOf(nodes.map(nodeBox));
  const boundary = (id: string, ports: string[], left: number): BoundaryFlowNode => {
    const tall = BOUNDARY_HEAD + (ports.length + 1.5) * PORT_HEIGHT;
    const box = framed({ x: left, y: y + HEAD_HEIGHT - BOUNDARY_HEAD, width: BOUNDARY_WIDTH, height: tall });
    return { id, type: "boundary", data: { ports }, draggable: false, selectable: false, focusable: false, ...box };
  };
  return [
    boundary(INLET, [...inputs], x - COLUMN_GAP - BOUNDARY_WIDTH),
    boundary(
      OUTLET,
      outputs.map(({ name }) => name),
      x + width + COLUMN_GAP,
    ),
  ];
}

export function flowEdges(level: Level, selection: readonly string[], before: readonly LinkFlowEdge[]): LinkFlowEdge[] {
  const known = new Map(before.map((edge) => [edge.id, edge]));
  const links = new Map(connectionsOf({ level, catalog }).map((link) => [connectionKey(link), link]));
  return [...links].map(([id, link]) => {
    const { from, to } = link;
    const selected = selection.includes(id);
    const old = known.get(id);
    if (old?.selected === selected) return old;
    const ariaLabel = `Link from ${from.node} to ${to.node}, ${to.port}`;
    const ends = { source: from.node, sourceHandle: from.port || null, target: to.node, targetHandle: to.port };
    return { id, type: "link", data: { link }, selected, ariaLabel, ...ends };
  });
}
