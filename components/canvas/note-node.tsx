import { type Node, type NodeProps, NodeResizer } from "@xyflow/react";
import { clsx } from "clsx";
import { GripHorizontal } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { updateNote } from "@/core/edits/nodes";
import type { Note } from "@/core/pipeline";
import { useEditorState, useSession } from "../editor/session";
import { levelOf } from "../editor/state";

export type NoteFlowNode = Node<{ note: Note }, "note">;

export const NoteNode = memo(function NoteNode({ data: { note }, selected }: NodeProps<NoteFlowNode>): ReactNode {
  const { editor } = useSession();
  // Straight from the store: by way of React Flow the text would come a render late, and the caret would jump.
  const text = useEditorState((state) => levelOf(state).notes?.find(({ id }) => id === note.id)?.text ?? "");
  const field = useRef<HTMLTextAreaElement>(null);
  const isNew = useRef(selected && text === "");
  useEffect(() => {
    // React Flow shows a node only once it has measured it.
    if (isNew.current) requestAnimationFrame(() => field.current?.focus({ preventScroll: true }));
  }, []);
  return (
    <div
      data-edits
      className={clsx(
        "flex size-full flex-col rounded-md border border-warn/30 bg-warn-soft",
        selected && "outline-2 outline-accent outline-offset-1",
      )}
    >
      <NodeResizer
        isVisible={selected}
        minWidth={120}
        minHeight={60}
        color="var(--color-accent)"
        lineClassName="opacity-0"
        onResizeEnd={(_, { x, y, width, height }) =>
          editor.edit((site) => updateNote(site, note.id, { position: { x, y }, size: { width, height } }))
        }
      />
      <GripHorizontal size={16} aria-hidden className="mx-auto shrink-0 text-warn/60" />
      <textarea
        ref={field}
        aria-label="Note"
        placeholder="Write a note"
        maxLength={20_000}
        className={clsx(
          "nodrag min-h-0 flex-1 resize-none px-2.5 pb-2 outline-none placeholder:text-muted",
          selected && "nowheel",
        )}
        value={text}
        onChange={(event) =>
          editor.edit((site) => updateNote(site, note.id, { text: event.target.value }), `note ${note.id}`)
        }
        onBlur={() => editor.endGesture()}
        onKeyDown={(event) =>
          event.key === "Escape" && event.currentTarget.closest<HTMLElement>(".react-flow__node")?.focus()
        }
      />
    </div>
  );
});
