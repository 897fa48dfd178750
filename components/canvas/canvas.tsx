import "@xyflow/react/dist/base.css";
import "./canvas.css";
import {
  Background,
  MiniMap,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
  useViewportStore,
} from "@xyflow/react";
import { Minus, Plus } from "lucide-react";
import { type DragEvent, memo, type ReactNode, useMemo, useRef } from "react";
import { place } from "../editor/actions";
import { CommandIconButton } from "../editor/command-controls";
import { DRAGGED_NODE } from "../editor/node-choices";
import { useEditorState, useSession } from "../editor/session";
import { isComposed, levelOf } from "../editor/state";
import { IconButton } from "../ui/button";
import { BoundaryNode } from "./boundary-node";
import { CanvasMenu } from "./canvas-menu";
import type { FlowNode } from "./flow-elements";
import { boundsOf, boxesOf, HEAD_HEIGHT, NODE_WIDTH, PORT_HEIGHT } from "./geometry";
import { gestures, hoverLink, takeHoveredLink } from "./gestures";
import { LinkEdge, type LinkFlowEdge } from "./link-edge";
import { NoteNode } from "./note-node";
import { StepNode } from "./step-node";
import { type FlowProps, useElements } from "./use-elements";
import { LEAST_ZOOM, useSpotlight } from "./use-spotlight";

const FAR_ZOOM = 0.4;

const OPTIONS: FlowProps = {
  nodeTypes: { step: StepNode, note: NoteNode, boundary: BoundaryNode },
  edgeTypes: { link: LinkEdge },
  // Deleting is one of the editor's commands. React Flow's own would also answer to Shift+Backspace in a field.
  deleteKeyCode: null,
  multiSelectionKeyCode: ["Shift", "Control", "Meta"],
  selectionMode: SelectionMode.Partial,
  zoomOnDoubleClick: false,
  connectOnClick: false,
  connectionRadius: 24,
  nodeDragThreshold: 3,
  minZoom: LEAST_ZOOM,
  maxZoom: 1.75,
  attributionPosition: "top-right",
};

/** `children` lie over the canvas. */
export function Canvas({ children }: { children: ReactNode }): ReactNode {
  // Ids repeat from level to level, so each level gets a flow of its own.
  const level = useEditorState((state) => state.scope.join("/"));
  return (
    <ReactFlowProvider key={level}>
      <Frame>{children}</Frame>
    </ReactFlowProvider>
  );
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  const { editor } = useSession();
  const flow = useReactFlow<FlowNode, LinkFlowEdge>();
  const frame = useRef<HTMLElement>(null);
  useSpotlight(editor, flow, frame);

  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAGGED_NODE)) return;
    event.preventDefault();
    hoverLink(editor, { x: event.clientX, y: event.clientY });
  };
  const onDrop = ({ dataTransfer, clientX, clientY }: DragEvent): void => {
    const dragged = dataTransfer.getData(DRAGGED_NODE);
    if (!dragged) return;
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY });
    const at = { x: x - NODE_WIDTH / 2, y: y - HEAD_HEIGHT - PORT_HEIGHT / 2 };
    place(editor, JSON.parse(dragged), { at, ...takeHoveredLink(editor) });
  };
  return (
    <section
      ref={frame}
      aria-label="Canvas"
      data-canvas-keys
      tabIndex={-1}
      className="relative min-w-0 flex-1 outline-none"
      onDragOver={onDragOver}
      onDragLeave={() => hoverLink(editor)}
      onDrop={onDrop}
    >
      <CanvasMenu>
        <Drawing />
      </CanvasMenu>
      {children}
    </section>
  );
}

const Drawing = memo(function Drawing(): ReactNode {
  const { editor } = useSession();
  const flow = useReactFlow<FlowNode, LinkFlowEdge>();
  const handlers = useMemo(() => gestures(editor, flow), [editor, flow]);
  const isEditable = !useEditorState(isComposed);
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < FAR_ZOOM);
  return (
    <ReactFlow
      className={isFar ? "is-far" : undefined}
      nodesDraggable={isEditable}
      nodesConnectable={isEditable}
      {...OPTIONS}
      {...handlers}
      {...useElements(editor)}
    >
      <Furniture />
    </ReactFlow>
  );
});

const Furniture = memo(function Furniture(): ReactNode {
  const flow = useReactFlow();
  const level = useEditorState(levelOf);
  const bounds = useMemo(() => boundsOf(boxesOf(level)), [level]);
  // The minimap covers nodes, so it shows only while some are out of view.
  const isAllInView = useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    const [left, top] = [x + bounds.x * zoom, y + bounds.y * zoom];
    return left >= 0 && top >= 0 && left + bounds.width * zoom <= width && top + bounds.height * zoom <= height;
  });
  return (
    <>
      <Background gap={20} />
      {level.nodes.length > 0 && !isAllInView && (
        <MiniMap
          pannable
          zoomable
          ariaLabel="Minimap"
          nodeBorderRadius={12}
          style={{ width: 132, height: 72 }}
          className="m-2 overflow-hidden rounded-md border"
        />
      )}
      <Panel position="bottom-left" className="m-2 flex rounded-md border bg-surface">
        <IconButton label="Zoom out" icon={Minus} onClick={() => flow.zoomOut()} />
        <IconButton label="Zoom in" icon={Plus} onClick={() => flow.zoomIn()} />
        <CommandIconButton id="fit" />
      </Panel>
    </>
  );
});
