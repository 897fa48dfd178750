import type { Catalog } from "./node";
import { type Graph, linksInto, type PipelineNode, parseLink, SUBNETWORK } from "./pipeline";
import type { Problem } from "./problem";

/** An output port of a node of the flattened pipeline. */
export interface Wire {
  readonly step: string;
  readonly port: string;
}

export interface FlatNode {
  /** The node's id, after those of the subnetworks around it: `clean/trim`. */
  readonly path: string;
  readonly node: PipelineNode;
  readonly config: Readonly<Record<string, unknown>>;
  readonly inputs: Readonly<Record<string, readonly Wire[]>>;
}

export interface Flattened {
  readonly nodes: FlatNode[];
  readonly problems: Problem[];
  /** What lies behind a link, as written in the level with this prefix (`clean/`). Nothing if the link is broken. */
  wiresFrom(prefix: string, link: string): Wire[];
}

interface Scope {
  readonly prefix: string;
  readonly nodes: ReadonlyMap<string, PipelineNode>;
  readonly outer?: { readonly scope: Scope; readonly node: PipelineNode };
}

class BrokenLink extends Error {}

/** Dissolves subnetworks and bypassed nodes, leaving the nodes that run and the wires between them. */
export function flatten(graph: Graph, catalog: Catalog): Flattened {
  const nodes: FlatNode[] = [];
  const problems: Problem[] = [];
  const scopes = new Map<string, Scope>();

  /** Follows a link through subnetwork ports and bypassed nodes. `trail` catches a cycle made of those alone. */
  function trace(link: string, scope: Scope, trail: readonly string[]): Wire[] {
    if (trail.includes(scope.prefix + link)) throw new BrokenLink("is part of a cycle");
    const follow = (links: string[], from: Scope): Wire[] =>
      links.flatMap((next) => trace(next, from, [...trail, scope.prefix + link]));

    if (link.startsWith("$") && scope.outer?.node.body?.inputs.includes(link.slice(1))) {
      return follow(linksInto(scope.outer.node, link.slice(1)), scope.outer.scope);
    }
    const { node: id, port: named } = parseLink(link);
    const node = scope.nodes.get(id);
    if (!node) throw new BrokenLink(`names "${id}", but there is no such node`);
    const ports = portsOf(node, catalog);
    if (!ports) return [{ step: scope.prefix + id, port: named ?? "" }];
    const port = named ?? ports.outputs[0];
    if (port === undefined || !ports.outputs.includes(port)) {
      throw new BrokenLink(`names "${link}", but "${id}" has no ${named ? `output "${named}"` : "output"}`);
    }
    if (node.bypass) {
      const [input] = ports.inputs;
      if (input === undefined || port !== ports.outputs[0]) {
        throw new BrokenLink(`names "${link}", which gives nothing while "${id}" is bypassed`);
      }
      return follow(linksInto(node, input), scope);
    }
    const inner = node.body?.outputs.find((output) => output.name === port);
    if (inner?.from === "") throw new BrokenLink(`names "${link}", but nothing inside "${id}" feeds that output`);
    if (inner && node.body) return follow([inner.from], scopeOf(node.body, { scope, node }));
    return [{ step: scope.prefix + id, port }];
  }

  function wiresInto(node: PipelineNode, scope: Scope): Record<string, Wire[]> {
    const wires: Record<string, Wire[]> = {};
    for (const port of Object.keys(node.inputs ?? {})) {
      try {
        wires[port] = linksInto(node, port).flatMap((link) => trace(link, scope, []));
      } catch (error) {
        if (!(error instanceof BrokenLink)) throw error;
        problems.push({ node: scope.prefix + node.id, message: `Its input "${port}" ${error.message}.` });
      }
    }
    return wires;
  }

  function visit(level: Graph, scope: Scope, overrides: ReadonlyMap<string, Record<string, unknown>>): void {
    scopes.set(scope.prefix, scope);
    for (const node of level.nodes) {
      const path = scope.prefix + node.id;
      const config = { ...node.config, ...overrides.get(node.id) };
      if (scope.nodes.get(node.id) !== node) {
        problems.push({ node: path, message: "Another node has the same id." });
      } else if ((node.type === SUBNETWORK) !== (node.body !== undefined)) {
        problems.push({ node: path, message: `A node has a "body" if, and only if, its type is "${SUBNETWORK}".` });
      } else if (node.body && !node.bypass) {
        problems.push(...strayNames(node, config).map((message) => ({ node: path, message })));
        visit(node.body, scopeOf(node.body, { scope, node }), exposedValues(node, config));
      } else if (!node.bypass) {
        nodes.push({ path, node, config, inputs: wiresInto(node, scope) });
      }
    }
  }

  function wiresFrom(prefix: string, link: string): Wire[] {
    const scope = scopes.get(prefix);
    try {
      return scope ? trace(link, scope, []) : [];
    } catch (error) {
      if (error instanceof BrokenLink) return [];
      throw error;
    }
  }

  visit(graph, scopeOf(graph), new Map());
  return { nodes, problems, wiresFrom };
}

function scopeOf(graph: Graph, outer?: Scope["outer"]): Scope {
  return {
    prefix: outer ? `${outer.scope.prefix}${outer.node.id}/` : "",
    nodes: new Map(graph.nodes.map((node) => [node.id, node])),
    outer,
  };
}

/** A node's port names in order, or undefined if its type is unknown. */
export function portsOf(node: PipelineNode, catalog: Catalog): { inputs: string[]; outputs: string[] } | undefined {
  if (node.body) return { inputs: node.body.inputs, outputs: node.body.outputs.map((output) => output.name) };
  const spec = catalog.get(node.type);
  return spec && { inputs: Object.keys(spec.inputs), outputs: Object.keys(spec.outputs) };
}

function exposedValues(node: PipelineNode, config: Record<string, unknown>): Map<string, Record<string, unknown>> {
  const values = new Map<string, Record<string, unknown>>();
  for (const { name, node: inner, setting } of node.body?.exposed ?? []) {
    if (config[name] !== undefined) values.set(inner, { ...values.get(inner), [setting]: config[name] });
  }
  return values;
}

function strayNames({ body, inputs }: PipelineNode, config: Record<string, unknown>): string[] {
  return [
    ...Object.keys(config)
      .filter((name) => !body?.exposed?.some((setting) => setting.name === name))
      .map((name) => `It exposes no setting "${name}".`),
    ...Object.keys(inputs ?? {})
      .filter((name) => !body?.inputs.includes(name))
      .map((name) => `It has no input "${name}".`),
  ];
}
