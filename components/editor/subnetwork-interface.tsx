import { X } from "lucide-react";
import type { ReactNode } from "react";
import { changeExposed, changePort, expose } from "@/core/edits/interface";
import { editAt } from "@/core/edits/level";
import { connect, type End, INLET, NEW_PORT, OUTLET } from "@/core/edits/links";
import { settingsOf } from "@/core/edits/settings";
import { type PipelineNode, SUBNETWORK, type Subnetwork } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { AddMenu } from "../forms/add-menu";
import { DraftInput } from "../forms/draft-input";
import { IconButton } from "../ui/button";
import { CommandButton } from "./command-controls";
import { sourcesIn } from "./input-links";
import { Section } from "./section";
import { useSession } from "./session";

/** Edits what a subnetwork shows of itself. */
export function SubnetworkInterface({
  node: { id, type },
  body,
  path,
}: {
  node: PipelineNode;
  body: Subnetwork;
  path: string;
}): ReactNode {
  const { editor } = useSession();
  const { exposed = [] } = body;
  const hidden = body.nodes.flatMap((inner) =>
    settingsOf(inner, inner.id, catalog)
      .filter(({ name }) => !exposed.some(({ node, setting }) => node === inner.id && setting === name))
      .map(({ name, schema }) => ({ inner: inner.id, name, text: `${inner.id} · ${schema.title ?? name}` })),
  );
  const sources = sourcesIn(body).filter(({ from }) => from.node !== INLET);
  const addOutput = (from: End): boolean =>
    editor.change((pipeline) =>
      editAt(pipeline, path.split("/"), catalog, (site) =>
        connect(site, { from, to: { node: OUTLET, port: NEW_PORT } }),
      ),
    );
  return (
    <>
      {type === SUBNETWORK && (
        <Section title="Exposed settings">
          {exposed.map(({ name, node, setting }) => (
            <Named
              key={name}
              kind="setting"
              name={name}
              note={`${node} · ${setting}`}
              onChange={(next) => editor.edit((site) => changeExposed(site, id, name, next))}
            />
          ))}
          <AddMenu
            label="Expose a setting"
            options={hidden}
            onPick={({ inner, name }) => editor.edit((site) => expose(site, id, inner, name))}
          />
        </Section>
      )}
      <Section title="Ports">
        {body.inputs.map((port) => (
          <Named
            key={port}
            kind="input"
            name={port}
            note="input"
            onChange={(next) => editor.edit((site) => changePort(site, id, "inputs", port, next))}
          />
        ))}
        {body.outputs.map(({ name, from }) => (
          <Named
            key={name}
            kind="output"
            name={name}
            note={from ? `from ${from}` : "from nothing"}
            onChange={(next) => editor.edit((site) => changePort(site, id, "outputs", name, next))}
          />
        ))}
        <AddMenu label="Add an output" options={sources} onPick={({ from }) => addOutput(from)} />
        <div className="flex flex-wrap gap-1.5">
          <CommandButton id="tune" />
          <CommandButton id="reuse" />
          <CommandButton id="expand">Expand</CommandButton>
        </div>
      </Section>
    </>
  );
}

/** `onChange` gets the new name, or none to remove the thing. */
function Named({
  kind,
  name,
  note,
  onChange,
}: {
  kind: string;
  name: string;
  note: string;
  onChange(name?: string): void;
}): ReactNode {
  return (
    <div className="-my-0.5 flex items-center gap-2">
      <DraftInput
        aria-label={`Name of the ${kind} ${name}`}
        className="w-36"
        value={name}
        onCommit={(next) => next && onChange(next)}
      />
      <span title={note} className="flex-1 truncate text-muted text-xs">
        {note}
      </span>
      <IconButton label={`Remove the ${kind} ${name}`} icon={X} onClick={() => onChange()} />
    </div>
  );
}
