import { composedBody } from "../composite";
import { UserError } from "../errors";
import { portsOf } from "../flatten";
import { type Graph, type PipelineNode, type Position, SUBNETWORK, type Subnetwork } from "../pipeline";
import { cornerOf } from "./clipboard";
import { freeAmong, freeId, type Level, nodeIn, noteKey, refiled, type Site, updateNode } from "./level";
import { type Connection, connectionsOf, downstreamOf, type End, INLET, OUTLET, sameEnd, wired } from "./links";
import { addNote, idForType, remove } from "./nodes";
import { withSettings } from "./settings";

/** Replaces the selected nodes with one subnetwork that holds them. Each link across its edge becomes a port. */
export function collapse(site: Site, keys: readonly string[], id = freeId(site, SUBNETWORK)): Level {
  const { level, prefix, catalog } = site;
  const members = level.nodes.filter((node) => keys.includes(node.id));
  const isInside = (end: { node: string }): boolean => members.some((member) => member.id === end.node);
  const all = connectionsOf(site);
  const entering = all.filter(({ from, to }) => !isInside(from) && isInside(to));
  const leaving = all.filter(({ from, to }) => isInside(from) && !isInside(to));
  checkCollapsible(members, all, entering, leaving);

  const inputs = portsFor(entering.map(({ from }) => from));
  const outputs = portsFor(leaving.length > 0 ? leaving.map(({ from }) => from) : looseEnds(site, members, all));
  const nameOf = (ports: Port[], end: End): string => ports.find((port) => sameEnd(port.end, end))?.name ?? "";
  const exposed = level.exposed?.filter(isInside);
  const inside: Subnetwork = {
    nodes: members.map((node) => refiled(node, prefix + node.id, `${prefix}${id}/${node.id}`)),
    notes: level.notes?.filter((note) => keys.includes(noteKey(note))),
    inputs: inputs.map(({ name }) => name),
    outputs: outputs.map(({ name }) => ({ name, from: "" })),
    exposed,
  };
  const innerLinks = [
    ...all
      .filter(({ to }) => isInside(to))
      .map(({ from, to }) => ({ from: isInside(from) ? from : { node: INLET, port: nameOf(inputs, from) }, to })),
    ...outputs.map(({ name, end }) => ({ from: end, to: { node: OUTLET, port: name } })),
  ];
  const outerLinks = [
    ...inputs.map(({ name, end }) => ({ from: end, to: { node: id, port: name } })),
    ...all
      .filter(({ to }) => !isInside(to))
      .map(({ from, to }) => ({ from: isInside(from) ? { node: id, port: nameOf(outputs, from) } : from, to })),
  ];
  const position = cornerOf({ nodes: members });
  const node = { id, type: SUBNETWORK, position, body: wired(inside, innerLinks, catalog) };
  const rest = remove(site, keys);
  const passedOn = level.exposed?.map((each) => (isInside(each) ? { ...each, node: id, setting: each.name } : each));
  return wired({ ...rest, nodes: [...rest.nodes, node], exposed: passedOn }, outerLinks, catalog);
}

function checkCollapsible(
  members: PipelineNode[],
  all: Connection[],
  entering: Connection[],
  leaving: Connection[],
): void {
  if (members.length === 0) throw new UserError("Select the nodes that the subnetwork should hold.");
  const followers = leaving.map(({ to }) => to.node);
  const after = downstreamOf(all, followers);
  const between = entering.find(({ from }) => after.has(from.node));
  if (between) throw new UserError(`"${between.from.node}" lies between the selected nodes. Select it too.`);
}

type Port = { readonly name: string; readonly end: End };

function portsFor(ends: readonly End[]): Port[] {
  const ports: Port[] = [];
  for (const end of ends) {
    if (ports.some((port) => sameEnd(port.end, end))) continue;
    const taken = ports.map(({ name }) => name);
    ports.push({ name: freeAmong(end.port || "table", taken), end });
  }
  return ports;
}

/** The first output of each member that feeds nothing. */
function looseEnds({ catalog }: Site, members: readonly PipelineNode[], all: readonly Connection[]): End[] {
  return members
    .filter(({ id }) => !all.some(({ from }) => from.node === id))
    .flatMap((node) => (portsOf(node, catalog)?.outputs.slice(0, 1) ?? []).map((port) => ({ node: node.id, port })));
}

/** Puts a subnetwork's nodes in its place, with the settings that it gave them. */
export function expand(site: Site, id: string): Level {
  const { level, prefix, catalog } = site;
  const subnetwork = nodeIn(level, id);
  const body = subnetwork?.body;
  if (!body) return level;
  if (subnetwork.bypass) throw new UserError(`"${id}" is bypassed. Turn that off before you expand it.`);

  const rest = remove(site, [id]);
  const ids = new Map<string, string>();
  // Each node takes its identity along, so it needs no id that is free of earlier claims.
  for (const node of body.nodes)
    ids.set(node.id, freeAmong(node.id, [...rest.nodes.map((other) => other.id), ...ids.values()]));
  const shift = shifter(body, subnetwork.position);
  const nodes = body.nodes.map((node) => {
    const name = ids.get(node.id) ?? node.id;
    const placed = { ...node, id: name, position: node.position && shift(node.position) };
    return withSettings(refiled(placed, `${prefix}${id}/${node.id}`, prefix + name), givenTo(subnetwork, node.id));
  });
  const exposed = level.exposed?.flatMap((outer) => {
    if (outer.node !== id) return outer;
    const inner = body.exposed?.find(({ name }) => name === outer.setting);
    return inner ? { name: outer.name, node: ids.get(inner.node) ?? inner.node, setting: inner.setting } : [];
  });
  return (body.notes ?? []).reduce<Level>(
    (now, note) => addNote({ ...site, level: now }, { ...note, position: shift(note.position) }),
    wired({ ...rest, nodes: [...rest.nodes, ...nodes], exposed }, spliced(site, id, body, ids), catalog),
  );
}

/** Turns a composite into the subnetwork that it stands for now, whose nodes keep their results and decisions. */
export function unpack({ level, catalog }: Site, id: string): Level {
  return updateNode(level, id, (node) => {
    const body = composedBody(node, catalog);
    if (!body) throw new UserError(`Mend the settings and links of "${id}" first.`);
    return { ...node, type: SUBNETWORK, config: undefined, identity: undefined, body: { ...body, exposed: undefined } };
  });
}

/** Makes a tuner of this type from the selected subnetwork, or else from a new one around the selected nodes. */
export function tune(site: Site, keys: readonly string[], type: string): Level {
  const [only, other] = site.level.nodes.filter(({ id }) => keys.includes(id));
  const isSubnetwork = only?.type === SUBNETWORK && !other;
  const id = isSubnetwork ? only.id : freeId(site, idForType(type));
  const level = isSubnetwork ? site.level : collapse(site, keys, id);
  const tuner = updateNode(level, id, (node) => {
    const nodes = node.body?.nodes.map((inner) => withSettings(inner, givenTo(node, inner.id))) ?? [];
    return { ...node, type, config: undefined, body: node.body && { ...node.body, nodes, exposed: undefined } };
  });
  return { ...tuner, exposed: level.exposed?.filter(({ node }) => node !== id) };
}

/** The links of a level and of one of its subnetworks, joined at that subnetwork's ports. */
function spliced(site: Site, id: string, body: Subnetwork, ids: ReadonlyMap<string, string>): Connection[] {
  const outer = connectionsOf(site);
  const inner = connectionsOf({ level: body, catalog: site.catalog });
  const feeding = (links: Connection[], end: End): End[] =>
    links.filter(({ to }) => sameEnd(to, end)).map(({ from }) => from);
  const renamed = (end: End): End => ({ ...end, node: ids.get(end.node) ?? end.node });
  const sources = (end: End): End[] =>
    end.node === INLET ? feeding(outer, { node: id, port: end.port }) : [renamed(end)];
  const beyond = (end: End): End[] =>
    end.node === id ? feeding(inner, { node: OUTLET, port: end.port }).flatMap(sources) : [end];
  return [
    ...outer
      .filter(({ to }) => to.node !== id)
      .flatMap(({ from, to }) => beyond(from).map((end) => ({ from: end, to }))),
    ...inner
      .filter(({ to }) => to.node !== OUTLET)
      .flatMap(({ from, to }) => sources(from).map((end) => ({ from: end, to: renamed(to) }))),
  ];
}

function shifter(graph: Graph, to: Position = { x: 0, y: 0 }): (position: Position) => Position {
  const corner = cornerOf({ nodes: graph.nodes });
  return ({ x, y }) => ({ x: x - corner.x + to.x, y: y - corner.y + to.y });
}

/** The settings that a subnetwork gives to one of its nodes. */
function givenTo({ body, config }: PipelineNode, id: string): Record<string, unknown> {
  const given = (body?.exposed ?? []).filter(({ node, name }) => node === id && config?.[name] !== undefined);
  return Object.fromEntries(given.map(({ name, setting }) => [setting, config?.[name]]));
}
