import { UserError } from "../errors";
import { portsOf } from "../flatten";
import type { NodeSpec } from "../node";
import { identifier, type Note, type PipelineNode, type Position } from "../pipeline";
import { settingsSchema } from "../settings-schema";
import { defined, freeAmong, freeId, type Level, nodeIn, noteKey, refiled, type Site, updateNode } from "./level";
import { type Connection, connect, connectionKey, connectionsOf, type End, refusal, wired } from "./links";

/** Underscores rather than hyphens: a node's id can name a table in SQL. */
export function idForType(type: string): string {
  return type.replaceAll("-", "_");
}

/** Adds a node under a free id. With `from` or `to`, it is linked to that port through the first of its own that fits. */
export function addNode(site: Site, node: PipelineNode, { from, to }: Partial<Connection> = {}): Level {
  const id = freeId(site, node.id);
  const { inputs = [], outputs = [] } = portsOf(node, site.catalog) ?? {};
  let level: Level = { ...site.level, nodes: [...site.level.nodes, { ...node, id }] };
  if (from) level = connectFirst({ ...site, level }, inputs, (port) => ({ from, to: { node: id, port } }));
  if (to) level = connectFirst({ ...site, level }, outputs, (port) => ({ from: { node: id, port }, to }));
  return level;
}

function connectFirst(site: Site, ports: readonly string[], through: (port: string) => Connection): Level {
  const fitting = ports.map(through).find((connection) => !refusal(site, connection));
  return fitting ? connect(site, fitting) : site.level;
}

/** Reroutes a link through a node that has no links yet. The link keeps its place among those of its port. */
export function insertInto(site: Site, id: string, link: Connection): Level {
  const node = nodeIn(site.level, id);
  const { inputs: [input] = [], outputs: [output] = [] } = (node && portsOf(node, site.catalog)) ?? {};
  if (!input || !output) throw new UserError("Only a node with an input and an output can go on a link.");
  const halves = [
    { from: link.from, to: { node: id, port: input } },
    { from: { node: id, port: output }, to: link.to },
  ];
  const reason = halves.map((half) => refusal(site, half)).find(Boolean);
  if (reason) throw new UserError(reason);
  const connections = connectionsOf(site).flatMap((made) =>
    connectionKey(made) === connectionKey(link) ? halves : made,
  );
  return wired(site.level, connections, site.catalog);
}

/** Removes nodes and notes, with the links and exposed settings that concern them. */
export function remove(site: Site, keys: readonly string[]): Level {
  const gone = new Set(keys);
  const level = defined({
    ...site.level,
    nodes: site.level.nodes.filter(({ id }) => !gone.has(id)),
    notes: site.level.notes?.filter((note) => !gone.has(noteKey(note))),
    exposed: site.level.exposed?.filter(({ node }) => !gone.has(node)),
  });
  const kept = connectionsOf(site).filter(({ from, to }) => !gone.has(from.node) && !gone.has(to.node));
  return wired(level, kept, site.catalog);
}

export function move({ level }: Pick<Site, "level">, positions: ReadonlyMap<string, Position>): Level {
  const moved = <Item extends { position?: Position }>(item: Item, key: string): Item => {
    const to = positions.get(key);
    return to ? { ...item, position: { x: Math.round(to.x), y: Math.round(to.y) } } : item;
  };
  return defined({
    ...level,
    nodes: level.nodes.map((node) => moved(node, node.id)),
    notes: level.notes?.map((note) => moved(note, noteKey(note))),
  });
}

/** Refuses a name that is malformed, or that is among `taken`. */
export function checkName(name: string, taken: readonly string[]): void {
  const [issue] = identifier.safeParse(name).error?.issues ?? [];
  if (issue) throw new UserError(`${issue.message}.`);
  if (freeAmong(name, taken) !== name) throw new UserError(`The name "${name}" is taken.`);
}

/** Links and exposed settings follow, and the node stays filed under the identity that it had. */
export function rename(site: Site, id: string, name: string): Level {
  const { level, prefix, catalog } = site;
  if (name === id) return level;
  const others = level.nodes.map((node) => node.id).filter((other) => other !== id);
  checkName(name, others);
  const follow = <Named extends { node: string }>(named: Named): Named =>
    named.node === id ? { ...named, node: name } : named;
  const renamed = updateNode(level, id, (node) => refiled({ ...node, id: name }, prefix + id, prefix + name));
  const connections = connectionsOf(site).map(({ from, to }) => ({ from: follow(from), to: follow(to) }));
  return wired({ ...renamed, exposed: level.exposed?.map(follow) }, connections, catalog);
}

/** Changes a node's type. It keeps the settings that the new type accepts, and its links: by port name, or else in order. */
export function swap(site: Site, id: string, spec: NodeSpec): Level {
  const node = nodeIn(site.level, id);
  if (!node || node.body) return site.level;
  const before = portsOf(node, site.catalog);
  const inputs = portPairs(before?.inputs ?? Object.keys(node.inputs ?? {}), Object.keys(spec.inputs));
  const outputs = portPairs(before?.outputs ?? [""], Object.keys(spec.outputs));
  const carry = (end: End, pairs: Map<string, string | undefined>): End | undefined => {
    const port = end.node === id ? pairs.get(end.port) : end.port;
    return port === undefined ? undefined : { ...end, port };
  };
  const connections = connectionsOf(site).flatMap((made) => {
    const [from, to] = [carry(made.from, outputs), carry(made.to, inputs)];
    return from && to ? { from, to } : [];
  });
  const config = acceptedSettings(spec, node.config ?? {});
  const known = settingsSchema(spec).properties ?? {};
  const level = updateNode(site.level, id, () => ({ ...node, type: spec.type, config, pinned: undefined }));
  const exposed = level.exposed?.filter((setting) => setting.node !== id || setting.setting in known);
  return wired({ ...level, exposed }, connections, site.catalog);
}

function portPairs(before: readonly string[], after: readonly string[]): Map<string, string | undefined> {
  const spare = after.filter((port) => !before.includes(port));
  return new Map(before.map((port) => [port, after.includes(port) ? port : spare.shift()]));
}

function acceptedSettings(spec: NodeSpec, config: Record<string, unknown>): Record<string, unknown> | undefined {
  const issues = spec.settings.safeParse(config).error?.issues ?? [];
  const refused = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : issue.path.slice(0, 1),
  );
  const kept = Object.entries(config).filter(([name]) => !refused.includes(name));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function setBypass({ level }: Site, ids: readonly string[], bypass: boolean): Level {
  return ids.reduce((now, id) => updateNode(now, id, (node) => ({ ...node, bypass: bypass || undefined })), level);
}

export function pin({ level }: Site, id: string, pinned: string | undefined): Level {
  return updateNode(level, id, (node) => ({ ...node, pinned }));
}

export function addNote({ level }: Site, note: Omit<Note, "id">): Level {
  const { notes = [] } = level;
  const taken = notes.map(({ id }) => id);
  return { ...level, notes: [...notes, { ...note, id: freeAmong("note", taken) }] };
}

export function updateNote({ level }: Site, id: string, changes: Partial<Omit<Note, "id">>): Level {
  return { ...level, notes: level.notes?.map((note) => (note.id === id ? { ...note, ...changes } : note)) ?? [] };
}
