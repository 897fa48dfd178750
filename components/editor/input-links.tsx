import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Level } from "@/core/edits/level";
import {
  type Connection,
  connect,
  connectionKey,
  connectionsOf,
  disconnect,
  type End,
  INLET,
  inputPort,
  NEW_PORT,
  refusalsInto,
} from "@/core/edits/links";
import { portsOf } from "@/core/flatten";
import type { PipelineNode } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { AddMenu } from "../forms/add-menu";
import { IconButton } from "../ui/button";
import { Section } from "./section";
import { useEditorState, useSession } from "./session";
import { levelOf } from "./state";

/** What feeds each input of a node. It is also how links are made from the keyboard. */
export function InputLinks({ node }: { node: PipelineNode }): ReactNode {
  const { editor } = useSession();
  const level = useEditorState(levelOf);
  const ports = [...new Set([...(portsOf(node, catalog)?.inputs ?? []), ...Object.keys(node.inputs ?? {})])];
  if (ports.length === 0) return null;
  const links = connectionsOf({ level, catalog }).filter(({ to }) => to.node === node.id);
  const refusal = refusalsInto(editor.site, node.id);
  const sources = sourcesIn(level);
  return (
    <Section title="Inputs">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1.5">
        {ports.map((port) => {
          const declared = inputPort(node, port, catalog);
          const made = links.filter(({ to }) => to.port === port);
          return (
            <div key={port} className="contents">
              <span title={declared?.description} className="max-w-24 truncate font-medium leading-7">
                {port}
              </span>
              <div className="flex flex-col gap-1">
                {made.map((each) => (
                  <Made key={connectionKey(each)} link={each} level={level} />
                ))}
                {declared && (made.length === 0 || declared.kind === "tables") && (
                  <AddMenu
                    label={`Link to ${port}`}
                    text={made.length > 0 ? "Add another…" : declared.optional ? "Optional…" : "Link to…"}
                    options={sources.filter(({ from }) => !refusal(from, port))}
                    onPick={({ from }) => editor.edit((site) => connect(site, { from, to: { node: node.id, port } }))}
                  />
                )}
              </div>
            </div>
          );
        })}
      </div>
    </Section>
  );
}

function Made({ link, level }: { link: Connection; level: Level }): ReactNode {
  const { editor } = useSession();
  const label = endLabel(link.from, level);
  return (
    <div className="flex items-center rounded-md bg-raised pl-2">
      <span className="flex-1 truncate">{label}</span>
      <IconButton
        label={`Unlink ${label} from ${link.to.port}`}
        icon={X}
        onClick={() => editor.edit((site) => disconnect(site, [connectionKey(link)]))}
      />
    </div>
  );
}

/** Every port of a level that a link can start from. */
export function sourcesIn(level: Level): { from: End; text: string }[] {
  return [
    ...level.nodes.flatMap((node) => (portsOf(node, catalog)?.outputs ?? []).map((port) => ({ node: node.id, port }))),
    ...(level.inputs ? [...level.inputs, NEW_PORT] : []).map((port) => ({ node: INLET, port })),
  ].map((from) => ({ from, text: endLabel(from, level) }));
}

function endLabel({ node: id, port }: End, level: Level): string {
  if (id === INLET) return port === NEW_PORT ? "A new input of the subnetwork" : `Input: ${port}`;
  const node = level.nodes.find((each) => each.id === id);
  return !port || (node && portsOf(node, catalog)?.outputs[0] === port) ? id : `${id} · ${port}`;
}
