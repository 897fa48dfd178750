import {
  Command as CommandIcon,
  Maximize,
  Settings2,
  SquareDashed,
  StepBack,
  StepForward,
  TextCursorInput,
} from "lucide-react";
import { keysOf } from "@/core/edits/level";
import { connectionsOf } from "@/core/edits/links";
import { selectedNode } from "../actions";
import type { Editor } from "../editor";
import { levelOf } from "../state";
import type { Command } from "./command";

export const NAME_FIELD = "node-name";
export const SETTINGS_FORM = "node-settings";

export const NAVIGATION = {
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
