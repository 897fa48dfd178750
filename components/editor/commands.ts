import {
  ArrowLeftRight,
  BookmarkPlus,
  ClipboardPaste,
  Command as CommandIcon,
  Copy,
  CopyPlus,
  CornerLeftUp,
  FastForward,
  FolderOpen,
  Group,
  type LucideIcon,
  Maximize,
  Network,
  Pin,
  PinOff,
  Play,
  Plus,
  Redo2,
  RefreshCw,
  RotateCcw,
  Scissors,
  Settings2,
  Square,
  SquareDashed,
  StepBack,
  StepForward,
  StickyNote,
  TextCursorInput,
  ToggleLeft,
  Trash2,
  Undo2,
  Ungroup,
} from "lucide-react";
import { toast } from "sonner";
import { keysOf } from "@/core/edits/level";
import { connectionsOf } from "@/core/edits/links";
import { addNote, pin, setBypass } from "@/core/edits/nodes";
import { collapse, expand } from "@/core/edits/subnetworks";
import { portsOf } from "@/core/flatten";
import { catalog } from "@/nodes/specs";
import { freeSpot, laidOut, roomToExpand } from "../canvas/layout";
import {
  duplicateSelection,
  keepForReuse,
  nextDestination,
  pasteText,
  removeSelection,
  selectedNode,
  selectedNodes,
  selectionAsText,
} from "./actions";
import type { Editor } from "./editor";
import { openRunsOf, outlineOf } from "./outline";
import type { Session } from "./session";
import { levelOf, pathOf } from "./state";

export interface Command {
  readonly title: string;
  readonly icon: LucideIcon;
  /** The first is the one that menus show. `Mod` is Ctrl, or ⌘ on a Mac. */
  readonly keys?: readonly string[];
  /** Whether its keys also work while a field has the focus. */
  readonly inFields?: boolean;
  /** What the command would do now. Nothing if it does not apply. */
  action(session: Session): (() => unknown) | undefined | false;
}

export const NAME_FIELD = "node-name";
export const SETTINGS_FORM = "node-settings";

/** Everything that the editor can be told to do. The shortcuts, the command menu and the context menu all come from here. */
export const COMMANDS = {
  menu: {
    title: "Command menu",
    icon: CommandIcon,
    keys: ["Mod+K"],
    inFields: true,
    action:
      ({ editor }) =>
      () =>
        editor.set({ picker: { kind: "commands" } }),
  },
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
  run: {
    title: "Run all",
    icon: Play,
    keys: ["Mod+Enter"],
    inFields: true,
    action: ({ editor, runner }) => editor.pipeline.nodes.length > 0 && (() => runner.runAll()),
  },
  runUpTo: {
    title: "Run up to here",
    icon: FastForward,
    keys: ["R"],
    action: (session) => runSelection(session, false),
  },
  force: {
    title: "Run again, ignoring the cache",
    icon: RefreshCw,
    keys: ["Shift+R"],
    action: (session) => runSelection(session, true),
  },
  rerun: {
    title: "Rerun failed nodes",
    icon: RotateCcw,
    action: ({ runner }) => runner.failed.length > 0 && (() => runner.runUpTo(runner.failed)),
  },
  cancel: {
    title: "Cancel the run",
    icon: Square,
    keys: ["Mod+."],
    inFields: true,
    action: ({ editor, runner }) => openRunsOf(editor.state).length > 0 && (() => runner.cancel()),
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
  settings: {
    title: "Go to the settings",
    icon: Settings2,
    keys: ["E"],
    action: ({ editor }) =>
      selectedNode(editor.state) &&
      (() => focus(`#${SETTINGS_FORM} :is(input, select, textarea, button, [contenteditable])`)),
  },
  rename: {
    title: "Rename",
    icon: TextCursorInput,
    keys: ["F2"],
    action: ({ editor }) => selectedNode(editor.state) && (() => focus(`#${NAME_FIELD}`)),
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
  bypass: {
    title: "Bypass, or stop bypassing",
    icon: ToggleLeft,
    keys: ["B"],
    action: ({ editor }) => {
      const nodes = selectedNodes(editor.state).filter((node) => node.bypass || portsOf(node, catalog)?.inputs.length);
      const ids = nodes.map(({ id }) => id);
      return ids.length > 0 && (() => editor.edit((site) => setBypass(site, ids, !nodes.every((node) => node.bypass))));
    },
  },
  pin: {
    title: "Pin this result",
    icon: Pin,
    keys: ["P"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      if (!node || node.pinned || catalog.get(node.type)?.role === "sink") return undefined;
      const result = outlineOf(editor.state).steps[pathOf(editor.state, node.id)]?.result;
      return result?.questions === 0 && (() => editor.edit((site) => pin(site, node.id, result.digest)));
    },
  },
  unpin: {
    title: "Unpin",
    icon: PinOff,
    keys: ["P"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node?.pinned !== undefined && (() => editor.edit((site) => pin(site, node.id, undefined)));
    },
  },
  collapse: {
    title: "Collapse into a subnetwork",
    icon: Group,
    keys: ["Mod+G"],
    action: ({ editor }) =>
      selectedNodes(editor.state).length > 0 && (() => editor.edit((site) => collapse(site, editor.state.selection))),
  },
  expand: {
    title: "Expand the subnetwork",
    icon: Ungroup,
    keys: ["Mod+Shift+G"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return (
        node?.body && (() => editor.edit((site) => expand({ ...site, level: roomToExpand(site.level, node) }, node.id)))
      );
    },
  },
  open: {
    title: "Open the subnetwork",
    icon: FolderOpen,
    keys: ["O"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node?.body && (() => editor.open([...editor.state.scope, node.id]));
    },
  },
  leave: {
    title: "Leave the subnetwork",
    icon: CornerLeftUp,
    keys: ["U"],
    action: ({ editor }) => editor.state.scope.length > 0 && (() => editor.reveal(editor.state.scope.join("/"))),
  },
  reuse: {
    title: "Keep for other pipelines",
    icon: BookmarkPlus,
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node?.body && (() => keepForReuse(node));
    },
  },
  copy: {
    title: "Copy",
    icon: Copy,
    keys: ["Mod+C"],
    action: ({ editor }) => hasSelection(editor) && (() => navigator.clipboard.writeText(selectionAsText(editor))),
  },
  cut: {
    title: "Cut",
    icon: Scissors,
    keys: ["Mod+X"],
    action: ({ editor }) =>
      hasSelection(editor) &&
      (() => navigator.clipboard.writeText(selectionAsText(editor)).then(() => removeSelection(editor))),
  },
  paste: {
    title: "Paste",
    icon: ClipboardPaste,
    keys: ["Mod+V"],
    action:
      ({ editor }) =>
      () =>
        navigator.clipboard.readText().then(
          (text) => pasteText(editor, text),
          () => toast.error("The browser keeps the clipboard closed. Paste with the keyboard."),
        ),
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
  selectAll: {
    title: "Select all",
    icon: SquareDashed,
    keys: ["Mod+A"],
    action:
      ({ editor }) =>
      () =>
        editor.set({ selection: keysOf(levelOf(editor.state)) }),
  },
  previous: {
    title: "Select the node before",
    icon: StepBack,
    keys: ["["],
    action: ({ editor }) => step(editor, "to", "from"),
  },
  next: {
    title: "Select the node after",
    icon: StepForward,
    keys: ["]"],
    action: ({ editor }) => step(editor, "from", "to"),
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
  fit: {
    title: "Fit to view",
    icon: Maximize,
    keys: ["F"],
    action:
      ({ editor }) =>
      () =>
        editor.set({ spotlight: { keys: [] } }),
  },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;

function hasSelection({ state }: Editor): boolean {
  return state.selection.length > 0;
}

function runSelection({ editor, runner }: Session, force: boolean): (() => unknown) | false {
  const paths = selectedNodes(editor.state).flatMap((node) => (node.bypass ? [] : pathOf(editor.state, node.id)));
  return paths.length > 0 && (() => runner.runUpTo(paths, force));
}

function step(editor: Editor, here: "from" | "to", there: "from" | "to"): (() => unknown) | undefined {
  const id = selectedNode(editor.state)?.id;
  const link =
    id === undefined
      ? undefined
      : connectionsOf(editor.site).find((each) => each[here].node === id && !each[there].node.startsWith("$"));
  return link && (() => editor.open(editor.state.scope, [link[there].node]));
}

function focus(selector: string): void {
  const field = document.querySelector<HTMLElement>(selector);
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
}
