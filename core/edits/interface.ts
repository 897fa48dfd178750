import type { Subnetwork } from "../pipeline";
import { freeAmong, type Level, nodeIn, type Site, updateNode } from "./level";
import { type Connection, connectionsOf, type End, INLET, OUTLET, sameEnd, wired } from "./links";
import { checkName } from "./nodes";
import { withSettings } from "./settings";

// Edits to what a subnetwork shows of itself: its ports and its exposed settings.

export type Side = "inputs" | "outputs";

/** Renames one of a subnetwork's ports or, with no `name`, removes it. The links on both sides follow. */
export function changePort(site: Site, id: string, side: Side, port: string, name?: string): Level {
  const { level, catalog } = site;
  const body = nodeIn(level, id)?.body;
  if (!body || name === port) return level;
  const before = side === "inputs" ? body.inputs : body.outputs.map((output) => output.name);
  const others = before.filter((other) => other !== port);
  if (name !== undefined) checkName(name, others);
  const after = before.flatMap((each) => (each === port ? (name ?? []) : each));
  const ports: Subnetwork =
    side === "inputs"
      ? { ...body, inputs: after }
      : { ...body, outputs: after.map((each) => ({ name: each, from: "" })) };

  const follow = (links: Connection[], which: keyof Connection, end: End): Connection[] =>
    links.flatMap((link) => {
      if (!sameEnd(link[which], end)) return link;
      return name === undefined ? [] : { ...link, [which]: { ...end, port: name } };
    });
  const [inner, outer] = [connectionsOf({ level: body, catalog }), connectionsOf(site)];
  const [innerLinks, outerLinks] =
    side === "inputs"
      ? [follow(inner, "from", { node: INLET, port }), follow(outer, "to", { node: id, port })]
      : [follow(inner, "to", { node: OUTLET, port }), follow(outer, "from", { node: id, port })];
  const changed = updateNode(level, id, (node) => ({ ...node, body: wired(ports, innerLinks, catalog) }));
  return wired(changed, outerLinks, catalog);
}

/** Shows a setting of an inner node on the subnetwork's own form. */
export function expose({ level }: Site, id: string, inner: string, setting: string): Level {
  return updateNode(level, id, (node) => {
    if (!node.body) return node;
    const { exposed = [] } = node.body;
    const taken = exposed.map(({ name }) => name);
    const name = freeAmong(`${inner} ${setting}`.slice(0, 100), taken);
    return { ...node, body: { ...node.body, exposed: [...exposed, { name, node: inner, setting }] } };
  });
}

/** Renames an exposed setting or, with no `name`, hides it again. Its value then stays with the inner node. */
export function changeExposed({ level }: Site, id: string, old: string, name?: string): Level {
  const subnetwork = nodeIn(level, id);
  const { exposed = [] } = subnetwork?.body ?? {};
  const changed = exposed.find((each) => each.name === old);
  if (!subnetwork?.body || !changed || name === old) return level;
  const others = exposed.filter((each) => each !== changed).map((each) => each.name);
  if (name !== undefined) checkName(name, others);

  const value = subnetwork.config?.[old];
  const kept = exposed.flatMap((each) => (each !== changed ? each : name === undefined ? [] : { ...each, name }));
  let body: Subnetwork = { ...subnetwork.body, exposed: kept };
  if (name === undefined && value !== undefined) {
    body = updateNode(body, changed.node, (node) => withSettings(node, { [changed.setting]: value }));
  }
  const config = { [old]: undefined, ...(name === undefined ? {} : { [name]: value }) };
  const passedOn = level.exposed?.map((each) =>
    each.node === id && each.setting === old && name !== undefined ? { ...each, setting: name } : each,
  );
  return updateNode(passedOn ? { ...level, exposed: passedOn } : level, id, (node) =>
    withSettings({ ...node, body }, config),
  );
}
