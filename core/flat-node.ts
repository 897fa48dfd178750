import type { PipelineNode } from "./pipeline";

/** An output port of a node of the flattened pipeline. */
export type Wire = { readonly step: string; readonly port: string };

export interface FlatNode {
  /** The node's id, after those of the subnetworks around it: `clean/trim`. */
  readonly path: string;
  readonly node: PipelineNode;
  readonly config: Readonly<Record<string, unknown>>;
  readonly inputs: Readonly<Record<string, readonly Wire[]>>;
  /** The tuning step whose result overrules some of `config`. */
  readonly tunedBy?: string;
  /** For a tuning step. */
  readonly search?: Search;
}

/** What a tuning step runs for each candidate. */
export interface Search {
  /** The tuner's own path, with which those of its nodes begin. */
  readonly path: string;
  /** The varied nodes, and all that lies between them and the subnetwork's outputs. */
  readonly nodes: readonly FlatNode[];
  /** The most times that one of those nodes can be tried, by this tuner and those inside it. */
  readonly candidates: number;
  /** The digests of the plug-in code behind those nodes, on which the scores depend. */
  readonly editions: readonly string[];
  /** What every candidate has in common: the links of the step's one input, in order. */
  readonly given: readonly Wire[];
  /** Those of them that are worth sampling. Rows come in by a node's first input; the others bring examples and the like. */
  readonly bulk: readonly Wire[];
  /** The subnetwork's ports, by name. */
  readonly inputs: Readonly<Record<string, readonly Wire[]>>;
  readonly outputs: readonly { readonly name: string; readonly wires: readonly Wire[] }[];
}

/** The ids of the steps that feed a step. */
export function feeders({ inputs, tunedBy }: Pick<FlatNode, "inputs" | "tunedBy">): string[] {
  const linked = Object.values(inputs).flatMap((wires) => wires.map((wire) => wire.step));
  return [...new Set(tunedBy === undefined ? linked : [...linked, tunedBy])];
}

/** By id: the steps that each one feeds. */
export function followersAmong<Node extends Pick<FlatNode, "inputs" | "tunedBy">>(
  nodes: readonly Node[],
): Map<string, Node[]> {
  const followers = new Map<string, Node[]>();
  for (const node of nodes) {
    for (const id of feeders(node)) {
      const known = followers.get(id);
      if (known) known.push(node);
      else followers.set(id, [node]);
    }
  }
  return followers;
}

/** Whether a step is the node `ancestor`, or lies inside the subnetwork of that path. */
export function isWithin(step: string, ancestor: string): boolean {
  return step === ancestor || step.startsWith(`${ancestor}/`);
}

/** What a node's decisions and state are filed under. */
export function identityOf({ node, path }: FlatNode): string {
  return node.identity ?? path;
}

/** The nodes that are `wanted`, and all that feed them. */
export function withAncestors(nodes: readonly FlatNode[], wanted: (path: string) => boolean): FlatNode[] {
  const byPath = new Map(nodes.map((node) => [node.path, node]));
  const reached = new Set(nodes.filter(({ path }) => wanted(path)));
  for (const node of reached) {
    for (const id of feeders(node)) reached.add(byPath.get(id) ?? node);
  }
  return nodes.filter((node) => reached.has(node));
}
