import type { EdgeChangeset, NodeChangeset, ReactFlowProps } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { move } from "@/core/edits/nodes";
import type { Editor } from "../editor/editor";
import { type EditorState, levelOf } from "../editor/state";
import { type FlowNode, flowEdges, flowNodes } from "./flow-elements";
import type { LinkFlowEdge } from "./link-edge";

export type FlowProps = ReactFlowProps<FlowNode, LinkFlowEdge>;

/** React Flow's copy of the level in view. A drag moves only this copy; the document gets one edit, at its end. */
export function useElements(editor: Editor): Pick<FlowProps, "nodes" | "edges" | "onNodesChange" | "onEdgesChange"> {
  const [nodes, setNodes] = useState(() => flowNodes(levelOf(editor.state), editor.state.selection, []));
  const [edges, setEdges] = useState(() => flowEdges(levelOf(editor.state), editor.state.selectedLinks, []));

  useEffect(() => {
    const mirror = (state: EditorState, before?: EditorState): void => {
      const level = levelOf(state);
      const isEdited = !before || level !== levelOf(before);
      if (isEdited || state.selection !== before.selection) setNodes((old) => flowNodes(level, state.selection, old));
      if (isEdited || state.selectedLinks !== before.selectedLinks)
        setEdges((old) => flowEdges(level, state.selectedLinks, old));
    };
    mirror(editor.state);
    return editor.store.subscribe(mirror);
  }, [editor]);

  const onNodesChange = useCallback(
    (changes: NodeChangeset<FlowNode>): void => {
      setNodes((old) => changes.applyTo(old));
      const selections = changes.getByType("select");
      if (selections.length > 0) editor.set({ selection: reselected(editor.state.selection, selections) });
      const landed = changes
        .getByType("position")
        .flatMap(({ id, position, dragging }) => (position && dragging === false ? [[id, position] as const] : []));
      if (landed.length > 0) editor.edit((site) => move(site, new Map(landed)), `move ${landed.map(([id]) => id)}`);
    },
    [editor],
  );

  const onEdgesChange = useCallback(
    (changes: EdgeChangeset<LinkFlowEdge>): void => {
      const selections = changes.getByType("select");
      if (selections.length > 0) editor.set({ selectedLinks: reselected(editor.state.selectedLinks, selections) });
    },
    [editor],
  );

  return { nodes, edges, onNodesChange, onEdgesChange };
}

function reselected(before: readonly string[], changes: readonly { id: string; selected: boolean }[]): string[] {
  const selection = new Set(before);
  for (const { id, selected } of changes) {
    if (selected) selection.add(id);
    else selection.delete(id);
  }
  return [...selection];
}
