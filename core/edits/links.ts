import { UserError } from "../errors";
import { portsOf } from "../flatten";
import type { Catalog, InputPort } from "../node";
import { linksInto, type PipelineNode, parseLink } from "../pipeline";
import { defined, freeAmong, type Level, nodeIn, type Site } from "./level";

/** Inside a subnetwork, its own inputs are the ports of a node with this id, and its outputs those of `OUTLET`. */
export const INLET = "$in";
export const OUTLET = "$out";
/** A link to this port of `INLET` or `OUTLET` gives the subnetwork a new port. */
export const NEW_PORT = "$new";

export type End = { readonly node: string; readonly port: string };
export type Connection = { readonly from: End; readonly to: End };

export function sameEnd(a: End, b: End): boolean {
  return a.node === b.node && a.port === b.port;
}

export function connectionKey({ from, to }: Connection): string {
  return `${from.node}.${from.port}>${to.node}.${to.port}`;
}

/** What a link's text names in a level. */
function linkReader({ nodes }: Level, catalog: Catalog): (link: string) => End {
  const firstOutputs = new Map(nodes.map((node) => [node.id, portsOf(node, catalog)?.outputs[0]]));
  return (link) => {
    if (link.startsWith("$")) return { node: INLET, port: link.slice(1) };
    const { node, port } = parseLink(link);
    return { node, port: port ?? firstOutputs.get(node) ?? "" };
  };
}

export function connectionsOf({ level, catalog }: Pick<Site, "level" | "catalog">): Connection[] {
  const read = linkReader(level, catalog);
  return [
    ...level.nodes.flatMap((node) =>
      Object.keys(node.inputs ?? {}).flatMap((port) =>
        linksInto(node, port).map((link) => ({ from: read(link), to: { node: node.id, port } })),
      ),
    ),
    ...(level.outputs ?? []).flatMap(({ name, from }) =>
      from ? { from: read(from), to: { node: OUTLET, port: name } } : [],
    ),
  ];
}

/** The level with exactly these connections. A node whose links mean what they did is left as it was written. */
export function wired<L extends Level>(level: L, connections: readonly Connection[], catalog: Catalog): L {
  const read = linkReader(level, catalog);
  const write = (end: End): string => {
    if (end.node === INLET) return `$${end.port}`;
    return sameEnd(read(end.node), end) ? end.node : `${end.node}.${end.port}`;
  };
  const arriving = new Map<string, Map<string, string[]>>();
  for (const { from, to } of connections) {
    const ports = arriving.get(to.node) ?? new Map<string, string[]>();
    arriving.set(to.node, ports.set(to.port, [...(ports.get(to.port) ?? []), write(from)]));
  }
  const nodes = level.nodes.map((node) => {
    const ports = [...(arriving.get(node.id) ?? [])];
    const before = Object.keys(node.inputs ?? {}).map((port) => [port, linksInto(node, port).map(read).map(write)]);
    if (JSON.stringify(before) === JSON.stringify(ports)) return node;
    const inputs = ports.map(([port, links]) => [port, links.length === 1 ? links[0] : links]);
    return defined({ ...node, inputs: inputs.length > 0 ? Object.fromEntries(inputs) : undefined });
  });
  const outputs = level.outputs?.map(({ name }) => ({ name, from: arriving.get(OUTLET)?.get(name)?.[0] ?? "" }));
  return defined({ ...level, nodes, outputs });
}

/** The nodes that can be reached from these by following links downstream, these included. */
export function downstreamOf(connections: readonly Connection[], ids: Iterable<string>): Set<string> {
  const next = new Map<string, string[]>();
  for (const { from, to } of connections) next.set(from.node, [...(next.get(from.node) ?? []), to.node]);
  const reached = new Set(ids);
  for (const id of reached) for (const follower of next.get(id) ?? []) reached.add(follower);
  return reached;
}

/** What an input port takes. That of a subnetwork takes what the inner ports that it feeds all take. */
export function inputPort(node: PipelineNode, port: string, catalog: Catalog): InputPort | undefined {
  const { body } = node;
  if (!body) return catalog.get(node.type)?.inputs[port];
  const fed = connectionsOf({ level: body, catalog })
    .filter(({ from }) => sameEnd(from, { node: INLET, port }))
    .flatMap(({ to }) => {
      const inner = nodeIn(body, to.node);
      return (inner && inputPort(inner, to.port, catalog)) ?? [];
    });
  return fed.find(({ kind }) => kind === "table") ?? fed[0] ?? { kind: "tables", description: "", optional: true };
}

/** Whether an output port is declared to give several tables. */
export function givesTables(node: PipelineNode, port: string, catalog: Catalog): boolean {
  if (!node.body) return catalog.get(node.type)?.outputs[port]?.kind === "tables";
  const from = linkReader(node.body, catalog)(node.body.outputs.find(({ name }) => name === port)?.from ?? "");
  const inner = nodeIn(node.body, from.node);
  return inner !== undefined && givesTables(inner, from.port, catalog);
}

/** Why links into one node could not be made, each as a sentence; undefined for a link that could. */
export function refusalsInto(site: Site, id: string): (from: End, port: string) => string | undefined {
  const { level, catalog } = site;
  const connections = connectionsOf(site);
  const downstream = downstreamOf(connections, [id]);
  const target = nodeIn(level, id);
  return (from, port) => {
    if (from.node === id) return "A node cannot feed itself.";
    if (downstream.has(from.node)) return `That would make a cycle: "${id}" already feeds "${from.node}".`;
    if (connections.some((made) => sameEnd(made.from, from) && sameEnd(made.to, { node: id, port }))) {
      return "These two ports are linked already.";
    }
    // Given several tables on its first input, a node runs on each of them.
    if (!target || target.body || portsOf(target, catalog)?.inputs[0] === port) return undefined;
    return inputPort(target, port, catalog)?.kind === "table" && (site.tablesOn?.(from) ?? 0) > 1
      ? `The input "${port}" takes one table, but "${from.node}" gives several. Combine them first, or read one file.`
      : undefined;
  };
}

export function refusal(site: Site, { from, to }: Connection): string | undefined {
  return refusalsInto(site, to.node)(from, to.port);
}

/** Makes a link. On a port that takes one table, it replaces the link that was there. */
export function connect(site: Site, connection: Connection): Level {
  const reason = refusal(site, connection);
  if (reason) throw new UserError(reason);
  const { level, from, to } = withNewPorts(site.level, connection);
  const target = nodeIn(level, to.node);
  const takesMany = target && inputPort(target, to.port, site.catalog)?.kind === "tables";
  const kept = connectionsOf(site).filter((made) => takesMany || !sameEnd(made.to, to));
  return wired(level, [...kept, { from, to }], site.catalog);
}

export function disconnect(site: Site, keys: readonly string[]): Level {
  const kept = connectionsOf(site).filter((connection) => !keys.includes(connectionKey(connection)));
  return wired(site.level, kept, site.catalog);
}

function withNewPorts(level: Level, { from, to }: Connection): Connection & { level: Level } {
  const { inputs = [], outputs = [] } = level;
  if (from.port === NEW_PORT) {
    const port = freeAmong(to.port === NEW_PORT ? "table" : to.port, inputs);
    return withNewPorts({ ...level, inputs: [...inputs, port] }, { from: { node: INLET, port }, to });
  }
  if (to.port !== NEW_PORT) return { level, from, to };
  const names = outputs.map(({ name }) => name);
  const port = freeAmong(from.port, names);
  return { level: { ...level, outputs: [...outputs, { name: port, from: "" }] }, from, to: { node: OUTLET, port } };
}
