import type { ComponentProps, ReactNode } from "react";
import { Button, IconButton } from "../ui/button";
import { MenuItem } from "../ui/menu";
import { COMMANDS, type CommandId } from "./commands/all";
import type { Command } from "./commands/command";
import { useEditorState, useSession } from "./session";
import { keyLabel } from "./use-shortcuts";

function useCommand(id: CommandId): Command & { applies: boolean; shortcut?: string; perform(): void } {
  const session = useSession();
  const command: Command = COMMANDS[id];
  const applies = useEditorState(() => Boolean(command.action(session)));
  const perform = (): void => {
    const action = command.action(session);
    if (action) action();
  };
  return { ...command, applies, perform, shortcut: command.keys?.[0] && keyLabel(command.keys[0]) };
}

export function CommandIconButton({ id }: { id: CommandId }): ReactNode {
  const { title, icon, applies, shortcut, perform } = useCommand(id);
  const label = shortcut ? `${title} (${shortcut})` : title;
  return <IconButton label={label} aria-label={title} icon={icon} disabled={!applies} onClick={perform} />;
}

/** It is there only while its command applies. */
export function CommandButton({
  id,
  children,
  ...props
}: ComponentProps<typeof Button> & { id: CommandId }): ReactNode {
  const { title, icon, applies, shortcut, perform } = useCommand(id);
  return (
    applies && (
      <Button icon={icon} title={shortcut} onClick={perform} {...props}>
        {children ?? title}
      </Button>
    )
  );
}

export function CommandItem({ id }: { id: CommandId }): ReactNode {
  const { title, icon, applies, shortcut, perform } = useCommand(id);
  // A closing menu hands the focus back. A command that moves the focus has to come after that.
  return (
    applies && (
      <MenuItem icon={icon} onSelect={() => setTimeout(perform, 20)}>
        <span className="flex-1">{title}</span>
        <span aria-hidden className="pl-4 text-muted text-xs">
          {shortcut}
        </span>
      </MenuItem>
    )
  );
}

const ON_SELECTION = [
  "runUpTo",
  "force",
  "open",
  "rename",
  "swap",
  "bypass",
  "pin",
  "unpin",
  "collapse",
  "expand",
  "unpack",
  "tune",
  "reuse",
  "copy",
  "cut",
  "duplicate",
  "remove",
] as const;

export function SelectionItems(): ReactNode {
  return ON_SELECTION.map((id) => <CommandItem key={id} id={id} />);
}
