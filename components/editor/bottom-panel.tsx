import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { useShallow } from "zustand/shallow";
import { editAt } from "@/core/edits/level";
import { pin } from "@/core/edits/nodes";
import { configure } from "@/core/edits/settings";
import { type FlatNode, feeders } from "@/core/flat-node";
import { portsOf } from "@/core/flatten";
import { catalog } from "@/nodes/specs";
import { NodePanel } from "../panel/node-panel";
import { IconButton } from "../ui/button";
import { Empty } from "../ui/notice";
import { place, selectedNode } from "./actions";
import { outlineOf, wiresAt } from "./outline";
import { useEditorState, useSession } from "./session";
import { type EditorState, pathOf } from "./state";

const STORED_SHARE = "sluice.panel";
const [LEAST, USUAL, MOST] = [5, 46, 85];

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
  const isTall = share > (USUAL + MOST) / 2;
  const toggle = (): void => resize(isTall || share < USUAL / 2 ? USUAL : MOST);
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
        onDoubleClick={toggle}
      />
      <section
        aria-label="Node data"
        style={{ height: `${share}%` }}
        className="flex shrink-0 flex-col overflow-hidden bg-surface"
      >
        <Contents
          tools={
            <IconButton
              label={isTall ? "Make the panel smaller" : "Make the panel larger"}
              icon={isTall ? ChevronsDownUp : ChevronsUpDown}
              onClick={toggle}
            />
          }
        />
      </section>
    </>
  );
}

/** Whose data to show and, unless that is the selected node's own, a caption that says so. */
function subjectOf(state: EditorState): { node?: FlatNode; caption?: string } {
  const { nodes, steps, plan } = outlineOf(state);
  const selected = selectedNode(state);
  if (!selected) {
    const last = plan.steps.findLast(({ id, spec }) => spec.role !== "sink" && steps[id]?.result);
    return {
      node: last && nodes.get(last.id),
      caption: "the furthest node that has a result. Select another to see its data.",
    };
  }
  const own = nodes.get(pathOf(state, selected.id));
  if (!own) {
    const [wire] = wiresAt(state, { node: selected.id, port: portsOf(selected, catalog)?.outputs[0] ?? "" });
    return { node: wire && nodes.get(wire.step), caption: `whose result comes out of "${selected.id}".` };
  }
  // While a node is being set up, its input is what there is to look at.
  const [feeder = ""] = plan.steps.some(({ id }) => id === own.path) ? [] : feeders(own);
  return steps[feeder]?.result ? { node: nodes.get(feeder), caption: `which feeds "${selected.id}".` } : { node: own };
}

function Contents({ tools }: { tools: ReactNode }): ReactNode {
  const { editor, runner } = useSession();
  const { node, caption } = useEditorState(useShallow(subjectOf));
  const { steps } = useEditorState(outlineOf);
  if (!node) return <Empty>Select a node to see its data and its log.</Empty>;
  const scope = node.path.split("/").slice(0, -1);
  const canFollow = node.path === pathOf(editor.state, node.node.id);
  return (
    <>
      {caption && (
        <p className="shrink-0 truncate border-b bg-canvas px-3 py-1 text-muted text-xs">
          Showing <strong className="font-medium text-ink">{node.path}</strong>, {caption}
        </p>
      )}
      <NodePanel
        projectId={editor.projectId}
        node={node}
        steps={steps}
        tools={tools}
        onConfigure={(changes) => editor.change((pipeline) => configure(pipeline, node.path, changes, catalog))}
        onEdit={(edit) => editor.change((pipeline) => edit(pipeline, node.path))}
        onFollow={canFollow ? (port, added) => place(editor, added, { from: { node: node.node.id, port } }) : undefined}
        onPin={(result) =>
          editor.change((pipeline) => editAt(pipeline, scope, catalog, (site) => pin(site, node.node.id, result)))
        }
        onRun={() => runner.runUpTo([node.path])}
      />
    </>
  );
}
