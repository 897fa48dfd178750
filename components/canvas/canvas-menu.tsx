import { useReactFlow } from "@xyflow/react";
import { type MouseEvent, type ReactNode, useState } from "react";
import type { Position } from "@/core/pipeline";
import { CommandItem, SelectionItems } from "../editor/command-controls";
import { useEditorState, useSession } from "../editor/session";
import { Menu } from "../ui/menu";

const ON_NOTHING = ["add", "note", "paste", "selectAll", "layOut", "fit", "leave"] as const;

/** The canvas's context menu, and the double click that adds a node. */
export function CanvasMenu({ children }: { children: ReactNode }): ReactNode {
  const { editor } = useSession();
  const flow = useReactFlow();
  const [place, setPlace] = useState<Position>();
  const subject = useEditorState(({ selection, selectedLinks }) =>
    selection.length > 0 ? "nodes" : selectedLinks.length > 0 ? "link" : "nothing",
  );

  const onContextMenu = (event: MouseEvent): void => {
    const target = event.target as Element;
    if (target.closest("textarea, a")) return;
    event.preventDefault();
    const idOf = (selector: string): string[] => [target.closest<HTMLElement>(selector)?.dataset.id ?? []].flat();
    const selection = idOf(".react-flow__node.selectable");
    const isSelected =
      target.closest(".react-flow__nodesselection") || selection.some((key) => editor.state.selection.includes(key));
    if (!isSelected) editor.set({ selection, selectedLinks: idOf(".react-flow__edge") });
    setPlace({ x: event.clientX, y: event.clientY });
  };
  const onDoubleClick = ({ target, clientX, clientY }: MouseEvent): void => {
    if (!(target as Element).matches(".react-flow__pane")) return;
    editor.set({ picker: { kind: "add", at: flow.screenToFlowPosition({ x: clientX, y: clientY }) } });
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the command menu offers the same to the keyboard. */}
      <div className="absolute inset-0" onContextMenu={onContextMenu} onDoubleClick={onDoubleClick}>
        {children}
      </div>
      {place && (
        <Menu
          open
          align="start"
          onOpenChange={() => setPlace(undefined)}
          trigger={
            <button type="button" aria-label="Canvas menu" className="fixed" style={{ left: place.x, top: place.y }} />
          }
        >
          {subject === "nodes" ? (
            <SelectionItems />
          ) : (
            (subject === "link" ? (["add", "remove"] as const) : ON_NOTHING).map((id) => (
              <CommandItem key={id} id={id} />
            ))
          )}
        </Menu>
      )}
    </>
  );
}
