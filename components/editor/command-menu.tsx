import { Command as List } from "cmdk";
import type { LucideIcon } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { nodeIn } from "@/core/edits/level";
import { refusal } from "@/core/edits/links";
import { portsOf } from "@/core/flatten";
import type { PipelineNode } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { Key } from "../ui/hint";
import { nextDestination, place, swapFor } from "./actions";
import { COMMANDS } from "./commands/all";
import type { Command } from "./commands/command";
import type { Editor } from "./editor";
import { describeNode, grouped, type NodeChoice, search, useNodeChoices } from "./node-choices";
import { outlineOf } from "./outline";
import { type Session, useEditorState, useSession } from "./session";
import type { Destination, Picker } from "./state";
import { keyLabel } from "./use-shortcuts";

const MOST_SHOWN = 150;

interface Entry {
  readonly title: string;
  readonly summary?: string;
  readonly group: string;
  readonly icon: LucideIcon;
  readonly keys?: string;
  choose(): unknown;
}

/** One searchable list: of all commands, of the nodes that fit a port, or of those that a node can be swapped for. */
export function CommandMenu(): ReactNode {
  const picker = useEditorState((state) => state.picker);
  return picker && <OpenMenu key={picker.kind} picker={picker} />;
}

function OpenMenu({ picker }: { picker: Picker }): ReactNode {
  const session = useSession();
  const [text, setText] = useState("");
  const [opener] = useState(() => document.activeElement);
  const chosen = useRef<Entry>(undefined);
  const title = titleOf(picker);
  const found = search(entriesOf(session, picker, useNodeChoices()), text).slice(0, MOST_SHOWN);
  const close = (entry?: Entry): void => {
    chosen.current = entry;
    session.editor.set({ picker: undefined });
  };
  // The choice is acted on once the dialog has let go of the focus, since many commands move it.
  const onClosed = (event: Event): void => {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    chosen.current?.choose();
  };
  return (
    <Dialog.Root open onOpenChange={() => close()}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim/40" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={onClosed}
          className="fixed top-[14vh] left-1/2 z-40 w-[40rem] max-w-[94vw] -translate-x-1/2 overflow-hidden rounded-lg border bg-surface shadow-xl"
        >
          <Dialog.Title className="truncate px-4 pt-3 font-medium text-muted text-xs">{title}</Dialog.Title>
          <List label={title} shouldFilter={false} loop vimBindings={false}>
            <List.Input
              value={text}
              onValueChange={setText}
              placeholder="Type to search"
              className="h-10 w-full border-b px-4 text-base outline-none placeholder:text-muted"
            />
            <List.List className="max-h-[50vh] overflow-y-auto p-1.5">
              <List.Empty className="p-3 text-muted">Nothing matches.</List.Empty>
              {grouped(found, text).map(([group, entries]) => (
                <List.Group key={group} heading={<span className="block px-2.5 py-1 text-muted text-xs">{group}</span>}>
                  {entries.map((entry) => (
                    <List.Item
                      key={entry.group + entry.title}
                      value={entry.group + entry.title}
                      onSelect={() => close(entry)}
                      className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-accent-soft"
                    >
                      <entry.icon size={14} aria-hidden className="shrink-0 text-accent" />
                      <span className="max-w-2/3 shrink-0 truncate font-medium">{entry.title}</span>
                      <span className="flex-1 truncate text-muted">{entry.summary}</span>
                      {entry.keys && <Key>{keyLabel(entry.keys)}</Key>}
                    </List.Item>
                  ))}
                </List.Group>
              ))}
            </List.List>
          </List>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function titleOf(picker: Picker): string {
  if (picker.kind === "commands") return "Commands, nodes to add, and nodes to go to";
  if (picker.kind === "swap") return `Swap "${picker.id}" for`;
  const [from, to] = [picker.from, picker.to].map(
    (end) => end && (end.node.startsWith("$") ? "the subnetwork's port" : `"${end.node}"`),
  );
  if (from && to) return `Insert a node between ${from} and ${to}`;
  return from ? `Add a node after ${from}` : to ? `Add a node before ${to}` : "Add a node";
}

function entriesOf(session: Session, picker: Picker, choices: NodeChoice[]): Entry[] {
  const { editor } = session;
  if (picker.kind === "add") {
    return choices
      .filter(({ node }) => fits(editor, node, picker))
      .map((choice) => ({ ...choice, choose: () => place(editor, choice.node, picker) }));
  }
  if (picker.kind === "swap") {
    const current = catalog.get(nodeIn(editor.site.level, picker.id)?.type ?? "");
    return choices.flatMap((choice) => {
      const spec = catalog.get(choice.node.type);
      const isKin = spec && !spec.tunes && spec !== current && (!current || spec.family === current.family);
      return isKin ? { ...choice, choose: () => swapFor(editor, picker.id, spec) } : [];
    });
  }
  return [
    ...Object.values<Command>(COMMANDS).flatMap((command) => {
      const choose = command !== COMMANDS.menu && command.action(session);
      return choose ? { ...command, group: "Commands", keys: command.keys?.[0], choose } : [];
    }),
    ...choices.map((choice) => ({
      ...choice,
      group: "Add",
      choose: () => place(editor, choice.node, nextDestination(editor)),
    })),
    ...[...outlineOf(editor.state).nodes.values(), ...outlineOf(editor.state).composites].map(({ path, node }) => {
      const { icon, title } = describeNode(node);
      return { title: `Go to ${path}`, summary: title, group: "Go to", icon, choose: () => editor.reveal(path) };
    }),
  ];
}

function fits({ site }: Editor, node: PipelineNode, { from, to }: Destination): boolean {
  const { inputs = [], outputs = [] } = portsOf(node, catalog) ?? {};
  if ((from && inputs.length === 0) || (to && outputs.length === 0)) return false;
  if (!to) return true;
  const added = { ...node, id: "$candidate" };
  const level = { ...site.level, nodes: [...site.level.nodes, added] };
  return outputs.some((port) => !refusal({ ...site, level }, { from: { node: added.id, port }, to }));
}
