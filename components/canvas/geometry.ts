import { portsOf } from "@/core/flatten";
import type { Graph, Note, PipelineNode, Position } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";

// A node's size follows from its ports alone, so a layout needs no measuring and a change of state moves no link.

export const NODE_WIDTH = 168;
export const HEAD_HEIGHT = 50;
export const PORT_HEIGHT = 18;
export const FOOT_HEIGHT = 34;
/** Between columns of nodes: room for a link and its row count. */
export const COLUMN_GAP = 48;
export const ROW_GAP = 28;
const NOTE_SIZE = { width: 220, height: 110 };

export type Size = { readonly width: number; readonly height: number };
export type Box = Position & Size;

/** The ports that are drawn: a node's own, and any other that it has a link into. */
export function shownPorts(node: PipelineNode): { inputs: string[]; outputs: string[] } {
  const { inputs = [], outputs = [""] } = portsOf(node, catalog) ?? {};
  return { inputs: [...new Set([...inputs, ...Object.keys(node.inputs ?? {})])], outputs };
}

export function nodeBox(node: PipelineNode): Box {
  const { inputs, outputs } = shownPorts(node);
  const height = HEAD_HEIGHT + Math.max(inputs.length, outputs.length) * PORT_HEIGHT + FOOT_HEIGHT;
  return { x: 0, y: 0, ...node.position, width: NODE_WIDTH, height };
}

export function noteBox({ position, size = NOTE_SIZE }: Note): Box {
  return { ...position, ...size };
}

export function boxesOf({ nodes, notes = [] }: Graph): Box[] {
  return [...nodes.map(nodeBox), ...notes.map(noteBox)];
}

export function boundsOf(boxes: readonly Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
