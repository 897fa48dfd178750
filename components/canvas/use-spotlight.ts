import { getViewportForBounds } from "@xyflow/react";
import { type RefObject, useEffect } from "react";
import type { Editor } from "../editor/editor";
import { useEditorState } from "../editor/session";
import { levelOf } from "../editor/state";
import { flowNodes } from "./flow-elements";
import { type Box, boundsOf, NODE_WIDTH } from "./geometry";
import type { Flow } from "./gestures";

export const LEAST_ZOOM = 0.05;
/** Below this, names cannot be read. */
const LEGIBLE_ZOOM = 0.45;
const MARGIN = 16;
/** Inside a subnetwork, the way back out lies over the top of the canvas. */
const BELOW_BREADCRUMBS = 48;

/** Brings into view, and focuses, what the editor asks for. A level that has just been opened is shown whole. */
export function useSpotlight(editor: Editor, flow: Flow, frame: RefObject<HTMLElement | null>): void {
  const spotlight = useEditorState((state) => state.spotlight);
  const isReady = flow.viewportInitialized;

  useEffect(() => {
    editor.centre = () => {
      const { left = 0, top = 0, width = 0, height = 0 } = frame.current?.getBoundingClientRect() ?? {};
      const { x, y } = flow.screenToFlowPosition({ x: left + width / 2, y: top + height / 2 });
      return { x: x - NODE_WIDTH / 2, y: y - NODE_WIDTH / 4 };
    };
  }, [editor, flow, frame]);

  useEffect(() => {
    if (isReady && frame.current) showLevel(editor, flow, frame.current);
  }, [editor, flow, frame, isReady]);

  useEffect(() => {
    const element = frame.current;
    if (!spotlight || !isReady || !element) return;
    const { keys, focus } = spotlight;
    if (keys.length === 0) showLevel(editor, flow, element);
    else bringIntoView(flow, element, boundsAround(editor, keys), focus);
    // The focus stays with the keyboard's user: on the node that they added, if they were on the canvas.
    const follows =
      focus ||
      (keys.length > 0 && (document.activeElement === document.body || element.contains(document.activeElement)));
    const selector = `.react-flow__node-step[data-id="${CSS.escape(keys[0] ?? "")}"]`;
    if (follows && !keys[0]?.includes(":"))
      requestAnimationFrame(() =>
        (element.querySelector<HTMLElement>(selector) ?? element).focus({ preventScroll: true }),
      );
    editor.set({ spotlight: undefined });
  }, [editor, flow, frame, isReady, spotlight]);
}

function boundsAround({ state }: Editor, keys: readonly string[]): Box {
  const nodes = flowNodes(levelOf(state), [], []).filter(({ id }) => keys.length === 0 || keys.includes(id));
  return boundsOf(nodes.map(({ position, width = 0, height = 0 }) => ({ ...position, width, height })));
}

function showLevel(editor: Editor, flow: Flow, frame: HTMLElement): void {
  showWhole(flow, frame, boundsAround(editor, []), editor.state.scope.length > 0 ? BELOW_BREADCRUMBS : MARGIN);
}

function showWhole(flow: Flow, { clientWidth, clientHeight }: HTMLElement, bounds: Box, top = MARGIN): void {
  const padding = { x: `${MARGIN}px`, top: `${top}px`, bottom: `${MARGIN}px` } as const;
  if (bounds.width > 0)
    void flow.setViewport(getViewportForBounds(bounds, clientWidth, clientHeight, LEAST_ZOOM, 1, padding));
}

/** Pans no further than it must. It zooms only if the box cannot fit or, with `toRead`, is too small to read. */
function bringIntoView(flow: Flow, frame: HTMLElement, box: Box, toRead = false): void {
  const { x, y, zoom } = flow.getViewport();
  const [width, height] = [frame.clientWidth - 2 * MARGIN, frame.clientHeight - 2 * MARGIN];
  if (box.width * zoom > width || box.height * zoom > height || (toRead && zoom < LEGIBLE_ZOOM)) {
    showWhole(flow, frame, box);
    return;
  }
  const panned = (offset: number, start: number, size: number, room: number): number =>
    Math.min(Math.max(offset, MARGIN - start * zoom), MARGIN + room - (start + size) * zoom);
  void flow.setViewport({ x: panned(x, box.x, box.width, width), y: panned(y, box.y, box.height, height), zoom });
}
