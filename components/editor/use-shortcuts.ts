import { useEffect } from "react";
import { pasteText, selectedNode } from "./actions";
import { COMMANDS } from "./commands/all";
import type { Command } from "./commands/command";
import type { Session } from "./session";

const FIELDS = "input, textarea, select, [contenteditable]";

/** How a shortcut is written on this computer. */
export function keyLabel(keys: string): string {
  return /Mac/.test(navigator.platform)
    ? keys.replace("Mod+", "⌘").replace("Shift+", "⇧")
    : keys.replace("Mod", "Ctrl");
}

function chord({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  return [(ctrlKey || metaKey) && "Mod", shiftKey && "Shift", key.length === 1 ? key.toUpperCase() : key]
    .filter(Boolean)
    .join("+");
}

/** The canvas has the keyboard while it, the toolbar or nothing has the focus, and never while a field does. */
function isOnCanvas(target: Element): boolean {
  return !target.closest(FIELDS) && (target === document.body || target.closest("[data-canvas-keys]") !== null);
}

function applies(command: Command, target: Element): boolean {
  // Text that is selected on the page is what the user means to copy.
  if (command === COMMANDS.copy && getSelection()?.isCollapsed === false) return false;
  // The browser's own paste event needs no permission.
  if (command === COMMANDS.paste) return false;
  const isUndo = command === COMMANDS.undo || command === COMMANDS.redo;
  // Only a field that edits the document as one types shares its undo. Any other has the browser's.
  if (isUndo && target.closest(FIELDS))
    return target.closest("[data-edits]") !== null && !target.closest("[data-draft]");
  return command.inFields || isOnCanvas(target);
}

export function useShortcuts(session: Session): void {
  useEffect(() => {
    const { editor } = session;
    const onKey = (event: KeyboardEvent): void => {
      const { target } = event;
      if (
        event.defaultPrevented ||
        !event.key ||
        !(target instanceof Element) ||
        target.closest("[role=dialog], [role=menu]")
      )
        return;
      const node = selectedNode(editor.state);
      if (event.key === "Escape" && node && target.closest("[data-edits]")) editor.open(editor.state.scope, [node.id]);
      const commands = Object.values<Command>(COMMANDS).filter(
        (command) => command.keys?.includes(chord(event)) && applies(command, target),
      );
      const action = commands.map((command) => command.action(session)).find(Boolean);
      if (commands.length > 0) event.preventDefault();
      // Leaving a field commits what it holds, which a run must see.
      if (commands.includes(COMMANDS.run) && target instanceof HTMLElement && target.closest("[data-draft]"))
        target.blur();
      if (action) action();
    };
    const onPaste = (event: ClipboardEvent): void => {
      const focused = document.activeElement;
      if (focused && isOnCanvas(focused)) pasteText(editor, event.clipboardData?.getData("text/plain") ?? "");
    };
    addEventListener("keydown", onKey);
    addEventListener("paste", onPaste);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("paste", onPaste);
    };
  }, [session]);
}
