import type { Catalog } from "./node";
import { linksInto, type PipelineNode, type Subnetwork } from "./pipeline";

/**
 * The subnetwork that a composite node stands for. There is none while its settings or links are wrong: it then stays
 * one node, and the planner says why.
 */
export function composedBody(node: PipelineNode, catalog: Catalog): Subnetwork | undefined {
  const spec = catalog.get(node.type);
  if (!spec?.expands) return undefined;
  const linked = new Set(Object.keys(node.inputs ?? {}).filter((port) => linksInto(node, port).length > 0));
  const isWired =
    Object.entries(spec.inputs).every(([port, { optional }]) => optional || linked.has(port)) &&
    [...linked].every((port) => Object.hasOwn(spec.inputs, port));
  const settings = spec.settings.safeParse(node.config ?? {});
  if (!isWired || !settings.success) return undefined;
  const body = { ...spec.expands(settings.data, linked, node.id), inputs: Object.keys(spec.inputs) };
  return node.identity ? filedUnder(body, node.identity) : body;
}

/** The nodes inside a composite that was renamed or moved keep their decisions, as it does. */
function filedUnder(body: Subnetwork, identity: string): Subnetwork {
  const nodes = body.nodes.map((inner) => {
    const own = `${identity}/${inner.id}`;
    return inner.body ? { ...inner, body: filedUnder(inner.body, own) } : { ...inner, identity: own };
  });
  return { ...body, nodes };
}
