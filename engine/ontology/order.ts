import { grouped } from "@/algorithms/grouping";
import { UserError } from "@/core/errors";
import { connectorOf, type Layer, layerOf, NO_RESULT, zoneOf } from "./layers";
import { neededFact, type Resource, refusal } from "./resources";

export interface Vertex {
  readonly resource: Resource;
  readonly layer: Layer;
  /** What is part of it. A column of a zone that the ontology fills has that zone's results as its parts. */
  readonly parts: Vertex[];
}

/** All that leads to the first file's results, each after its parts; and its steps that lead to none. */
export function inOrder(resources: ReadonlyMap<string, Resource>): { vertices: Vertex[]; unused: Resource[] } {
  const vertices = new Map(
    [...resources].map(([address, resource]): [string, Vertex] => [
      address,
      { resource, layer: layerOf(resource), parts: [] },
    ]),
  );
  const results = [...vertices.values()].filter(({ layer, resource }) => layer === "knowledge" && resource.isOwn);
  if (results.length === 0) throw new UserError(NO_RESULT);
  const zones = grouped(results, ({ resource }) => zoneOf(resource).toLowerCase());
  for (const vertex of vertices.values()) {
    const { resource, layer } = vertex;
    for (const address of resource.facts.get("partOf") ?? []) {
      const whole = vertices.get(address);
      if (!whole) throw refusal(resource, `It is part of <${address}>, of which nothing is known.`);
      if (whole.layer === "data") throw refusal(resource, `It is part of <${address}>, which is a column.`);
      whole.parts.push(vertex);
    }
    if (layer === "data" && Object.keys(connectorOf(resource)).length === 0) {
      vertex.parts.push(...(zones.get(neededFact(resource, "source").toLowerCase()) ?? []));
    }
  }
  const ordered = partsFirst(results);
  const unused = [...vertices.values()].filter(
    (each) => each.layer === "information" && each.resource.isOwn && !ordered.has(each),
  );
  return { vertices: [...ordered], unused: unused.map(({ resource }) => resource) };
}

/** Depth first, with a stack of its own: a chain of steps can be thousands long. */
function partsFirst(results: readonly Vertex[]): Set<Vertex> {
  const [done, entered] = [new Set<Vertex>(), new Set<Vertex>()];
  const stack = results.toReversed();
  for (let vertex = stack.at(-1); vertex; vertex = stack.at(-1)) {
    if (entered.has(vertex)) {
      done.add(vertex);
      stack.pop();
      continue;
    }
    entered.add(vertex);
    if (vertex.layer !== "data" && vertex.parts.length === 0) throw refusal(vertex.resource, "Nothing is part of it.");
    for (const part of vertex.parts.filter((each) => !done.has(each)).reverse()) {
      if (entered.has(part)) throw refusal(part.resource, "It is part of itself, through other steps or a zone.");
      stack.push(part);
    }
  }
  return done;
}
