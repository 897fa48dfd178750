import {
  ArrowLeftRight,
  ClipboardPaste,
  Copy,
  CopyPlus,
  Network,
  Plus,
  Redo2,
  Scissors,
  StickyNote,
  Trash2,
  Undo2,
} from "lucide-react";
import { toast } from "sonner";
import { addNote } from "@/core/edits/nodes";
import { freeSpot, laidOut } from "../../canvas/layout";
import { copyText } from "../../clipboard";
import {
  duplicateSelection,
  nextDestination,
  pasteText,
  removeSelection,
  selectedNode,
  selectionAsText,
} from "../actions";
import type { Editor } from "../editor";
import type { Command } from "./command";

export const EDITING = {
  add: {
    title: "Add a node",
    icon: Plus,
    keys: ["A"],
    action:
      ({ editor }) =>
      () =>
        editor.set({ picker: { kind: "add", ...nextDestination(editor) } }),
  },
  note: {
    title: "Add a note",
    icon: StickyNote,
    keys: ["N"],
    action:
      ({ editor }) =>
      () => {
        const note = { id: "note", text: "", position: { x: 0, y: 0 } };
        editor.edit((site) =>
          addNote(site, { ...note, position: freeSpot(site.level, { nodes: [], notes: [note] }, editor.centre()) }),
        );
      },
  },
  undo: {
    title: "Undo",
    icon: Undo2,
    keys: ["Mod+Z"],
    inFields: true,
    action: ({ editor }) => editor.state.history.past.length > 0 && (() => editor.undo()),
  },
  redo: {
    title: "Redo",
    icon: Redo2,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    inFields: true,
    action: ({ editor }) => editor.state.history.future.length > 0 && (() => editor.redo()),
  },
  swap: {
    title: "Swap for another type",
    icon: ArrowLeftRight,
    keys: ["S"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node && !node.body && (() => editor.set({ picker: { kind: "swap", id: node.id } }));
    },
  },
  copy: {
    title: "Copy",
    icon: Copy,
    keys: ["Mod+C"],
    action: ({ editor }) => hasSelection(editor) && (() => copyText(selectionAsText(editor))),
  },
  cut: {
    title: "Cut",
    icon: Scissors,
    keys: ["Mod+X"],
    action: ({ editor }) =>
      hasSelection(editor) &&
      (() => copyText(selectionAsText(editor)).then((isCopied) => isCopied && removeSelection(editor))),
  },
  paste: {
    title: "Paste",
    icon: ClipboardPaste,
    keys: ["Mod+V"],
    action:
      ({ editor }) =>
      async () => {
        const text = await navigator.clipboard?.readText().catch(() => undefined);
        if (text === undefined) toast.error("The browser keeps the clipboard closed. Paste with the keyboard.");
        else pasteText(editor, text);
      },
  },
  duplicate: {
    title: "Duplicate",
    icon: CopyPlus,
    keys: ["Mod+D"],
    action: ({ editor }) => hasSelection(editor) && (() => duplicateSelection(editor)),
  },
  remove: {
    title: "Delete",
    icon: Trash2,
    keys: ["Delete", "Backspace"],
    action: ({ editor }) =>
      (hasSelection(editor) || editor.state.selectedLinks.length > 0) && (() => removeSelection(editor)),
  },
  layOut: {
    title: "Tidy up",
    icon: Network,
    keys: ["L"],
    action:
      ({ editor }) =>
      () => {
        editor.edit(({ level }) => laidOut(level));
        editor.set({ spotlight: { keys: [] } });
      },
  },
} as const satisfies Record<string, Command>;

function hasSelection({ state }: Editor): boolean {
  return state.selection.length > 0;
}
