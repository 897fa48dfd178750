import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { useShallow } from "zustand/shallow";
import { editAt } from "@/core/edits/level";
import { pin } from "@/core/edits/nodes";
import { configure } from "@/core/edits/settings";
import { type FlatNode, portsOf } from "@/core/flatten";
import { catalog } from "@/nodes/specs";
import { NodePanel } from "../panel/node-panel";
import { Empty } from "../ui/notice";
import { selectedNode } from "./actions";
import { type EditorState, pathOf } from "./editor";
import { outlineOf, wiresAt } from "./outline";
import { useEditorState, useSession } from "./session";

const STORED_SHARE = "sluice.panel";
const [LEAST, USUAL, MOST] = [5, 42, 85];

/** Below the canvas: the selected node's data. Its height is a share of the editor's, and is remembered. */
export function BottomPanel(): ReactNode {
  const [share, setShare] = useState(() => Number(localStorage.getItem(STORED_SHARE)) || USUAL);
  const resize = (wanted: number): void => {
    const next = Math.min(MOST, Math.max(LEAST, wanted));
    setShare(next);
    localStorage.setItem(STORED_SHARE, String(next));
  };
  const onPointerMove = ({ currentTarget, pointerId, clientY }: PointerEvent): void => {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (box && currentTarget.hasPointerCapture(pointerId)) resize((100 * (box.bottom - clientY)) / box.height);
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const wanted = { ArrowUp: share + 5, ArrowDown: share - 5, Home: LEAST, End: MOST }[key];
    if (wanted !== undefined) resize(wanted);
  };
  return (
    <>
      <hr
        aria-label="Height of the data panel"
        aria-valuenow={Math.round(share)}
        tabIndex={0}
        className="relative z-10 -my-1 box-content h-px shrink-0 cursor-row-resize touch-none border-transparent border-y-4 bg-line bg-clip-padding hover:bg-accent"
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
        onDoubleClick={() => resize(share > USUAL ? USUAL : MOST)}
      />
      <section
        aria-label="Node data"
        style={{ height: `${share}%` }}
        className="flex shrink-0 flex-col overflow-hidden bg-surface"
      >
        <Contents />
      </section>
    </>
  );
}

/** The selected node or, for a subnetwork or a bypassed node, the one behind its first output. */
function shownNode(state: EditorState): FlatNode | undefined {
  const node = selectedNode(state);
  if (!node) return undefined;
  const { nodes } = outlineOf(state);
  const port = portsOf(node, catalog)?.outputs[0] ?? "";
  return nodes.get(pathOf(state, node.id)) ?? nodes.get(wiresAt(state, { node: node.id, port })[0]?.step ?? "");
}

function Contents(): ReactNode {
  const { editor, runner } = useSession();
  const [node, steps, isSelected] = useEditorState(
    useShallow((state) => [shownNode(state), outlineOf(state).steps, selectedNode(state) !== undefined] as const),
  );
  if (!node)
    return (
      <Empty>{isSelected ? "Nothing comes out of this node." : "Select a node to see its data and its log."}</Empty>
    );
  const scope = node.path.split("/").slice(0, -1);
  return (
    <NodePanel
      projectId={editor.projectId}
      node={node}
      steps={steps}
      onConfigure={(changes) => editor.change((pipeline) => configure(pipeline, node.path, changes))}
      onPin={(result) =>
        editor.change((pipeline) => editAt(pipeline, scope, catalog, (site) => pin(site, node.node.id, result)))
      }
      onRun={() => runner.runUpTo([node.path])}
    />
  );
}
