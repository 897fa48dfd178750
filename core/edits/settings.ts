import { composedBody } from "../composite";
import { UserError } from "../errors";
import type { Catalog } from "../node";
import { type Pipeline, type PipelineNode, SUBNETWORK } from "../pipeline";
import { type SettingSchema, settingsSchema } from "../settings-schema";
import { COMPOSED, defined, type Level, levelAt, nodeIn, updateNode } from "./level";

export type Changes = Readonly<Record<string, unknown>>;

/** A setting that is given as undefined goes back to its default. */
export function withSettings(node: PipelineNode, changes: Changes): PipelineNode {
  const config = defined({ ...node.config, ...changes });
  return defined({ ...node, config: Object.keys(config).length > 0 ? config : undefined });
}

/** Changes settings of the node at a path. Where a subnetwork around it had set one of them, the new value prevails. */
export function configure(pipeline: Pipeline, path: string, changes: Changes, catalog: Catalog): Pipeline {
  return configureIn(pipeline, path.split("/"), changes, catalog).level;
}

/** `names` are the changed settings, as the node `id` of this level calls them. */
function configureIn<L extends Level>(
  level: L,
  [id = "", ...rest]: readonly string[],
  changes: Changes,
  catalog: Catalog,
): { level: L; names: string[] } {
  const node = nodeIn(level, id);
  if (!node?.body || rest.length === 0) {
    const own = node && rest.length > 0 ? asComposite(node, rest.join("/"), changes, catalog) : changes;
    return { level: updateNode(level, id, (found) => withSettings(found, own)), names: Object.keys(own) };
  }
  const inner = configureIn(node.body, rest, changes, catalog);
  const names = (node.body.exposed ?? [])
    .filter((exposed) => exposed.node === rest[0] && inner.names.includes(exposed.setting))
    .map(({ name }) => name);
  const cleared = Object.fromEntries(names.map((name) => [name, undefined]));
  return { level: updateNode(level, id, () => withSettings({ ...node, body: inner.level }, cleared)), names };
}

/** Changes to a node inside a composite, as changes to the composite's own settings. */
function asComposite(composite: PipelineNode, inner: string, changes: Changes, catalog: Catalog): Changes {
  const exposed = composedBody(composite, catalog)?.exposed ?? [];
  return Object.fromEntries(
    Object.entries(changes).map(([changed, value]) => {
      const own = exposed.find(({ node, setting }) => node === inner && setting === changed);
      if (!own) throw new UserError(COMPOSED);
      return [own.name, value];
    }),
  );
}

/** Fixes, inside the tuner at a path, the settings that it varied. */
export function adopt(
  pipeline: Pipeline,
  path: string,
  settings: readonly { node: string; setting: string; value: unknown }[],
  catalog: Catalog,
): Pipeline {
  const fixed = settings.reduce(
    (now, { node, setting, value }) => configure(now, `${path}/${node}`, { [setting]: value }, catalog),
    pipeline,
  );
  // A composite stops tuning a setting by itself, once it has been given one.
  const isWritten = levelAt(pipeline, path.split("/")) !== undefined;
  return isWritten ? configure(fixed, path, { vary: undefined, pick: undefined }, catalog) : fixed;
}

/** One setting that a node's form shows. For a subnetwork, it is that of some node inside. */
export interface Setting {
  readonly name: string;
  readonly schema: SettingSchema;
  readonly required: boolean;
  /** The value that holds unless a subnetwork further out sets it. */
  readonly value: unknown;
  /** The path of the node that it finally belongs to, and its name there. */
  readonly owner: { readonly path: string; readonly setting: string };
}

export function settingsOf(node: PipelineNode, path: string, catalog: Catalog): Setting[] {
  const { body, config } = node;
  if (body && node.type === SUBNETWORK) {
    return (body.exposed ?? []).flatMap(({ name, node: id, setting }) => {
      const inner = nodeIn(body, id);
      const found = inner && settingsOf(inner, `${path}/${id}`, catalog).find((each) => each.name === setting);
      return found
        ? { ...found, name, schema: { ...found.schema, title: name }, value: config?.[name] ?? found.value }
        : [];
    });
  }
  const spec = catalog.get(node.type);
  const { properties = {}, required = [] } = spec ? settingsSchema(spec) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
    value: config?.[name],
    owner: { path, setting: name },
  }));
}
