import type { ReactNode } from "react";
import { configure, type Setting, settingsOf } from "@/core/edits/settings";
import { type PipelineNode, SUBNETWORK } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { outlineOf } from "../editor/outline";
import { Section } from "../editor/section";
import { useEditorState, useSession } from "../editor/session";
import { changeSetting } from "../editor/sources";
import { Field } from "./field";
import { FormContext, surroundingsOf } from "./form-context";
import { Folded, Stray } from "./frames";
import { inWords } from "./values";

/** A node's settings, drawn from their schema alone. */
export function SettingsForm({ node, path }: { node: PipelineNode; path: string }): ReactNode {
  const { editor } = useSession();
  const outline = useEditorState(outlineOf);
  const settings = settingsOf(node, path, catalog);
  const strays = Object.keys(node.config ?? {}).filter((name) => !settings.some((setting) => setting.name === name));
  if (settings.length + strays.length === 0) return null;

  const field = ({ name, schema, required, value, owner }: Setting): ReactNode => (
    <FormContext key={name} value={surroundingsOf(outline, owner.path)}>
      <Field
        schema={schema}
        label={schema.title ?? inWords(name)}
        path={[owner.setting]}
        required={required}
        value={outline.nodes.get(owner.path)?.config[owner.setting] ?? value}
        onChange={(next, typedIn) =>
          changeSetting(editor, path, name, next, owner, typedIn && `${path} ${typedIn.join(".")}`)
        }
      />
    </FormContext>
  );
  const isRare = ({ schema }: Setting): boolean => schema.advanced === true && node.type !== SUBNETWORK;
  const rare = settings.filter(isRare);
  return (
    <Section title="Settings">
      {strays.map((name) => (
        <Stray
          key={name}
          name={name}
          onRemove={() => editor.change((pipeline) => configure(pipeline, path, { [name]: undefined }, catalog))}
        />
      ))}
      {settings.filter((setting) => !isRare(setting)).map(field)}
      {rare.length > 0 && (
        <Folded changed={rare.filter(({ value }) => value !== undefined).length}>{rare.map(field)}</Folded>
      )}
    </Section>
  );
}
