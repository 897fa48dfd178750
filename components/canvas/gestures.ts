import type { FinalConnectionState, HandleBounds, ReactFlowInstance } from "@xyflow/react";
import { toast } from "sonner";
import { nodeIn } from "@/core/edits/level";
import { type Connection, connect, connectionKey, connectionsOf, type End, refusal } from "@/core/edits/links";
import { insertInto } from "@/core/edits/nodes";
import type { Position } from "@/core/pipeline";
import type { Editor } from "../editor/editor";
import { insideOf } from "../editor/state";
import type { FlowNode } from "./flow-elements";
import { HEAD_HEIGHT, NODE_WIDTH, PORT_HEIGHT, shownPorts } from "./geometry";
import { makeRoom } from "./layout";
import type { LinkFlowEdge } from "./link-edge";
import type { FlowProps } from "./use-elements";

export type Flow = ReactFlowInstance<FlowNode, LinkFlowEdge>;

/** What the pointer can do to nodes and links. */
export function gestures(editor: Editor, flow: Flow): FlowProps {
  /** Whether the drag is of one node that could go on a link. */
  let isInserting = false;
  return {
    isValidConnection: (ends) => !refusal(editor.site, connectionOf(ends)),
    onConnect: (ends) => editor.edit((site) => connect(site, connectionOf(ends))),
    onConnectEnd: (event, state) => endLink(editor, flow, pointerOf(event), state),
    onNodeDragStart: (_, node, dragged) => {
      editor.endGesture();
      isInserting = dragged.length === 1 && isLoose(editor, node.id);
    },
    onNodeDrag: (event) => isInserting && hoverLink(editor, pointerOf(event)),
    onNodeDragStop: (_, { id }) => {
      const link = takeHoveredLink(editor);
      if (link) editor.edit((site) => makeRoom(insertInto(site, id, link), id, link), editor.state.history.gesture);
      editor.endGesture();
    },
    onSelectionDragStop: () => editor.endGesture(),
    onNodeDoubleClick: (_, { id }) =>
      insideOf(nodeIn(editor.site.level, id)) && editor.open([...editor.state.scope, id]),
    onEdgeDoubleClick: (_, { data }) => editor.set({ picker: { kind: "add", ...data?.link } }),
  };
}

type Ends = { source: string; target: string; sourceHandle?: string | null; targetHandle?: string | null };

function connectionOf({ source, sourceHandle, target, targetHandle }: Ends): Connection {
  return { from: { node: source, port: sourceHandle ?? "" }, to: { node: target, port: targetHandle ?? "" } };
}

function pointerOf(event: MouseEvent | TouchEvent): Position {
  const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
  return { x: clientX, y: clientY };
}

function under({ x, y }: Position, selector: string): string | undefined {
  const found = document.elementsFromPoint(x, y).map((element) => element.closest<HTMLElement>(selector));
  return found.find(Boolean)?.dataset.id;
}

/** A link that was let go without joining two ports: it says why, finds a port of the node below, or offers nodes that fit. */
function endLink(
  editor: Editor,
  flow: Flow,
  pointer: Position,
  { isValid, fromHandle, toHandle }: FinalConnectionState,
): void {
  if (isValid || !fromHandle) return;
  const endOf = ({ nodeId, id }: HandleBounds): End => ({ node: nodeId, port: id ?? "" });
  const start = endOf(fromHandle);
  const isForward = fromHandle.type === "source";
  const joined = (end: End): Connection => (isForward ? { from: start, to: end } : { from: end, to: start });
  const { site } = editor;
  if (toHandle && toHandle.type !== fromHandle.type) return void toast.error(refusal(site, joined(endOf(toHandle))));
  if (toHandle?.nodeId === start.node) return;
  if (toHandle)
    return void toast.error("A link goes from an output, on a node's right, to an input, on another's left.");

  const node = nodeIn(site.level, under(pointer, ".react-flow__node-step") ?? "");
  if (!node) {
    const { x, y } = flow.screenToFlowPosition(pointer);
    const at = { x: isForward ? x : x - NODE_WIDTH, y: y - HEAD_HEIGHT - PORT_HEIGHT / 2 };
    editor.set({ picker: { kind: "add", at, [isForward ? "from" : "to"]: start } });
  } else if (node.id !== start.node) {
    const { inputs, outputs } = shownPorts(node);
    const port = isForward ? (inputs.find((name) => !node.inputs?.[name]) ?? inputs[0]) : outputs[0];
    if (port === undefined) toast.error(`"${node.id}" has no ${isForward ? "input" : "output"}.`);
    else editor.edit((now) => connect(now, joined({ node: node.id, port })));
  }
}

function isLoose({ site }: Editor, id: string): boolean {
  const node = nodeIn(site.level, id);
  const hasPorts = node !== undefined && Object.values(shownPorts(node)).every((ports) => ports.length > 0);
  return hasPorts && !connectionsOf(site).some(({ from, to }) => from.node === id || to.node === id);
}

/** Marks the link under the pointer as the one that a drop would go on. */
export function hoverLink(editor: Editor, pointer?: Position): void {
  const hoveredLink = pointer && under(pointer, ".react-flow__edge");
  if (hoveredLink !== editor.state.hoveredLink) editor.set({ hoveredLink });
}

export function takeHoveredLink(editor: Editor): Connection | undefined {
  const { hoveredLink } = editor.state;
  hoverLink(editor);
  return connectionsOf(editor.site).find((link) => connectionKey(link) === hoveredLink);
}
