import { composedBody } from "./composite";
import type { FlatNode, Wire } from "./flat-node";
import { MOST_LINKS, MOST_NODES, TOO_MANY_LINKS, TOO_MANY_NODES } from "./limits";
import type { Catalog } from "./node";
import { type Graph, linksInto, type PipelineNode, parseLink, SUBNETWORK, type Subnetwork } from "./pipeline";
import type { Problem } from "./problem";
import { withTuningStep } from "./tuning";

export interface Flattened {
  readonly nodes: FlatNode[];
  /** The composite nodes, which were dissolved into some of `nodes`. */
  readonly composites: FlatNode[];
  readonly problems: Problem[];
  /** The limit that the pipeline is past, if any. That is then its one problem, and it has no nodes. */
  readonly excess?: string;
  /** What lies behind a link, as written in the level with this prefix (`clean/`). Nothing if the link is broken. */
  wiresFrom(prefix: string, link: string): Wire[];
}

interface Scope {
  readonly prefix: string;
  readonly written: readonly PipelineNode[];
  /** By id: with the settings that come from outside and, for a composite, with its body. */
  readonly nodes: ReadonlyMap<string, PipelineNode>;
  readonly outer?: { readonly scope: Scope; readonly node: PipelineNode };
}

/** A link, with the level in which it is written. */
interface Stretch {
  readonly link: string;
  readonly scope: Scope;
}

class BrokenLink extends Error {}
class TooLarge extends Error {}

/** Dissolves subnetworks, composites and bypassed nodes, leaving the nodes that run and the wires between them. */
export function flatten(graph: Graph, catalog: Catalog): Flattened {
  try {
    return flattenWithinLimits(graph, catalog);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    const { message } = error;
    return { nodes: [], composites: [], problems: [{ message }], excess: message, wiresFrom: () => [] };
  }
}

function flattenWithinLimits(graph: Graph, catalog: Catalog): Flattened {
  const composites: FlatNode[] = [];
  const problems: Problem[] = [];
  const scopes = new Map<string, Scope>();
  const met = { nodes: 0, links: 0 };

  function enter(level: Graph, outer?: Scope["outer"]): Scope {
    const prefix = outer ? `${outer.scope.prefix}${outer.node.id}/` : "";
    const known = scopes.get(prefix);
    if (known) return known;
    met.nodes += level.nodes.length;
    if (met.nodes > MOST_NODES) throw new TooLarge(TOO_MANY_NODES);
    const scope = { prefix, outer, written: level.nodes, nodes: resolved(level, outer, catalog) };
    scopes.set(prefix, scope);
    return scope;
  }

  /** Follows a link through subnetwork ports and bypassed nodes, depth first. `trail` catches a cycle of those alone. */
  function trace(start: Stretch, tally = met): Wire[] {
    const wires: Wire[] = [];
    const trail = new Set<string>();
    // A name marks where the search comes back from that stretch.
    const ahead: (Stretch | string)[] = [start];
    for (let next = ahead.pop(); next !== undefined; next = ahead.pop()) {
      if (typeof next === "string") {
        trail.delete(next);
        continue;
      }
      const name = next.scope.prefix + next.link;
      if (trail.has(name)) throw new BrokenLink("is part of a cycle");
      if (++tally.links > MOST_LINKS) throw new TooLarge(TOO_MANY_LINKS);
      trail.add(name);
      ahead.push(name);
      const found = behind(next);
      if (Array.isArray(found)) for (const stretch of found.toReversed()) ahead.push(stretch);
      else wires.push(found);
    }
    return wires;
  }

  /** The output that a link names, or else the links that it stands for. */
  function behind({ link, scope }: Stretch): Wire | Stretch[] {
    if (link.startsWith("$") && scope.outer?.node.body?.inputs.includes(link.slice(1))) {
      return stretchesInto(scope.outer.node, link.slice(1), scope.outer.scope);
    }
    const { node: id, port: named } = parseLink(link);
    const node = scope.nodes.get(id);
    if (!node) throw new BrokenLink(`names "${id}", but there is no such node`);
    const ports = portsOf(node, catalog);
    if (!ports) return { step: scope.prefix + id, port: named ?? "" };
    const port = named ?? ports.outputs[0];
    if (port === undefined || !ports.outputs.includes(port)) {
      throw new BrokenLink(`names "${link}", but "${id}" has no ${named ? `output "${named}"` : "output"}`);
    }
    if (node.bypass) {
      const [input] = ports.inputs;
      if (input === undefined || port !== ports.outputs[0]) {
        throw new BrokenLink(`names "${link}", which gives nothing while "${id}" is bypassed`);
      }
      return stretchesInto(node, input, scope);
    }
    const inner = node.body?.outputs.find((output) => output.name === port);
    if (inner?.from === "") throw new BrokenLink(`names "${link}", but nothing inside "${id}" feeds that output`);
    if (inner && node.body) return [{ link: inner.from, scope: enter(node.body, { scope, node }) }];
    return { step: scope.prefix + id, port };
  }

  function wiresInto(node: PipelineNode, scope: Scope): Record<string, Wire[]> {
    const wires: Record<string, Wire[]> = {};
    for (const port of Object.keys(node.inputs ?? {})) {
      try {
        wires[port] = stretchesInto(node, port, scope).flatMap((stretch) => trace(stretch));
      } catch (error) {
        if (!(error instanceof BrokenLink)) throw error;
        problems.push({ node: scope.prefix + node.id, message: `Its input "${port}" ${error.message}.` });
      }
    }
    return wires;
  }

  /** Once the pipeline has been accepted, each link that is asked about is counted by itself. */
  function wiresFrom(prefix: string, link: string, tally = { nodes: 0, links: 0 }): Wire[] {
    const scope = scopes.get(prefix);
    try {
      return scope ? trace({ link, scope }, tally) : [];
    } catch (error) {
      if (error instanceof BrokenLink || (error instanceof TooLarge && tally !== met)) return [];
      throw error;
    }
  }

  function visit(scope: Scope): FlatNode[] {
    const last = new Map(scope.written.map((node) => [node.id, node]));
    return scope.written.flatMap((written) => {
      const path = scope.prefix + written.id;
      const message =
        last.get(written.id) === written ? malformation(written, catalog) : "Another node has the same id.";
      if (message) problems.push({ node: path, message });
      const node = scope.nodes.get(written.id);
      if (message || !node || node.bypass) return [];
      const flat = { path, node: written, config: node.config ?? {} };
      return node.body ? dissolve(flat, node, node.body, scope) : { ...flat, inputs: wiresInto(node, scope) };
    });
  }

  function dissolve(flat: Omit<FlatNode, "inputs">, node: PipelineNode, body: Subnetwork, scope: Scope): FlatNode[] {
    problems.push(...strayNames(node, body).map((message) => ({ node: flat.path, message })));
    const inner = visit(enter(body, { scope, node }));
    const spec = catalog.get(node.type);
    if (!spec) return inner;
    const within = (link: string): Wire[] => wiresFrom(`${flat.path}/`, link, met);
    const inputs = Object.fromEntries(body.inputs.map((port) => [port, within(`$${port}`)]));
    if (spec.expands) {
      composites.push({ ...flat, inputs });
      return inner;
    }
    const outputs = body.outputs.map(({ name, from }) => ({ name, wires: within(from) }));
    const tuned = withTuningStep(flat, inner, { inputs, outputs }, catalog);
    problems.push(...tuned.problems);
    return tuned.nodes;
  }

  return { nodes: visit(enter(graph)), composites, problems, wiresFrom };
}

function stretchesInto(node: PipelineNode, port: string, scope: Scope): Stretch[] {
  return linksInto(node, port).map((link) => ({ link, scope }));
}

function resolved({ nodes }: Graph, outer: Scope["outer"], catalog: Catalog): Map<string, PipelineNode> {
  const { type, body, config = {} } = outer?.node ?? {};
  const given = (type === SUBNETWORK ? (body?.exposed ?? []) : []).filter(({ name }) => config[name] !== undefined);
  return new Map(
    nodes.map((written) => {
      const overrides = given
        .filter(({ node }) => node === written.id)
        .map(({ name, setting }) => [setting, config[name]]);
      const node = { ...written, config: { ...written.config, ...Object.fromEntries(overrides) } };
      return [node.id, { ...node, body: node.body ?? composedBody(node, catalog) }];
    }),
  );
}

function malformation({ type, body }: PipelineNode, catalog: Catalog): string | undefined {
  const holdsNodes = type === SUBNETWORK || catalog.get(type)?.tunes !== undefined;
  if (holdsNodes === (body !== undefined)) return undefined;
  return holdsNodes ? `A node of type "${type}" needs a "body".` : `A node of type "${type}" cannot have a "body".`;
}

/** A node's port names in order, or undefined if its type is unknown. A tuner's own outputs follow those of its body. */
export function portsOf(node: PipelineNode, catalog: Catalog): { inputs: string[]; outputs: string[] } | undefined {
  const spec = catalog.get(node.type);
  const own = Object.keys(spec?.outputs ?? {});
  if (!node.body) return spec && { inputs: Object.keys(spec.inputs), outputs: own };
  return { inputs: node.body.inputs, outputs: [...new Set([...node.body.outputs.map(({ name }) => name), ...own])] };
}

function strayNames({ type, inputs, config }: PipelineNode, body: Subnetwork): string[] {
  return [
    ...Object.keys(type === SUBNETWORK ? (config ?? {}) : {})
      .filter((name) => !body.exposed?.some((setting) => setting.name === name))
      .map((name) => `It exposes no setting "${name}".`),
    ...Object.keys(inputs ?? {})
      .filter((name) => !body.inputs.includes(name))
      .map((name) => `It has no input "${name}".`),
  ];
}
