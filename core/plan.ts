import type { z } from "zod";
import { type FlatNode, feeders, identityOf, isWithin, withAncestors } from "./flat-node";
import { flatten } from "./flatten";
import type { Digest, Json } from "./json";
import { type Catalog, firstPort, type NodeSpec } from "./node";
import type { Pipeline } from "./pipeline";
import type { Problem, SettingPath } from "./problem";
import { quotedList } from "./words";

/** A node that is ready to be run: flattened, with its settings checked and their defaults filled in. */
export interface Step extends Pick<FlatNode, "config" | "inputs" | "tunedBy" | "search"> {
  /** The node's path, unique in the plan. */
  readonly id: string;
  /** The node's own id, which names the tables that it makes. */
  readonly name: string;
  /** What its decisions and state are filed under. */
  readonly identity: string;
  /** Whose decisions it goes by, and of which kinds: its own or, for a tuning step, those of the nodes that it tries. */
  readonly askers: readonly { readonly identity: string; readonly kinds: readonly string[] }[];
  readonly spec: NodeSpec;
  readonly settings: Json;
  readonly pinned?: Digest;
}

export interface Plan {
  /** Each step comes after those that feed it. A node with a problem is left out, and so is all that follows it. */
  readonly steps: readonly Step[];
  /** The same steps, by id. */
  readonly byId: ReadonlyMap<string, Step>;
  readonly problems: readonly Problem[];
  /** The identities of all nodes, planned or not. */
  readonly identities: ReadonlySet<string>;
  readonly seed: number;
}

/** Plans the whole pipeline or, with `upTo`, only those nodes or subnetworks and what feeds them. */
export function planPipeline(pipeline: Pipeline, catalog: Catalog, upTo?: readonly string[]): Plan {
  const flat = flatten(pipeline, catalog);
  const nodes = upTo ? withAncestors(flat.nodes, (path) => upTo.some((target) => isWithin(path, target))) : flat.nodes;
  const concerns = ({ node }: Problem): boolean => !upTo || !node || nodes.some(({ path }) => isWithin(path, node));
  return {
    ...planNodes(nodes, catalog, flat.problems.filter(concerns)),
    identities: new Set(flat.nodes.map(identityOf)),
    seed: pipeline.seed ?? 0,
  };
}

/** Checks and orders nodes that are flat already. Those that have one of the `known` problems are left out. */
export function planNodes(
  nodes: readonly FlatNode[],
  catalog: Catalog,
  known: readonly Problem[] = [],
): Pick<Plan, "steps" | "byId" | "problems"> {
  const problems = [...known];
  const { ordered, cyclic } = inDependencyOrder(nodes);
  problems.push(...cyclic.map((node) => ({ node: node.path, message: "It is part of a cycle." })));

  const broken = new Set(problems.map((problem) => problem.node));
  const identities = new Set<string>();
  const steps = new Map<string, Step>();
  for (const node of ordered) {
    if (broken.has(node.path)) continue;
    const checked = checkNode(node, catalog);
    if (Array.isArray(checked)) {
      problems.push(...checked.map((problem) => ({ ...problem, node: node.path })));
    } else if (identities.has(checked.identity)) {
      problems.push({ node: node.path, message: `Another node has the identity "${checked.identity}".` });
    } else if (feeders(node).every((id) => steps.has(id))) {
      identities.add(checked.identity);
      steps.set(checked.id, checked);
    }
  }
  const overwriting = overwritingSteps([...steps.values()]);
  for (const { node } of overwriting) steps.delete(node);
  problems.push(...overwriting);
  return { steps: [...steps.values()], byId: steps, problems };
}

/** The steps that would replace a file that an earlier one writes. */
function overwritingSteps(steps: readonly Step[]): { node: string; message: string }[] {
  const writers = new Map<string, string>();
  return steps.flatMap(({ id, spec, settings }) => {
    const path = spec.writes?.(settings)?.replace(/(?<=^|\/)\.\//g, "");
    if (path === undefined) return [];
    const first = writers.get(path);
    if (first !== undefined) return [{ node: id, message: `"${first}" writes "${path}" too. Choose another file.` }];
    writers.set(path, id);
    return [];
  });
}

function inDependencyOrder(nodes: readonly FlatNode[]): { ordered: FlatNode[]; cyclic: FlatNode[] } {
  const byPath = new Map(nodes.map((node) => [node.path, node]));
  const ordered = new Set<FlatNode>();
  const cyclic = new Set<FlatNode>();
  const trail: FlatNode[] = [];
  function visit(node: FlatNode | undefined): void {
    if (!node || ordered.has(node)) return;
    if (trail.includes(node)) {
      for (const member of trail.slice(trail.indexOf(node))) cyclic.add(member);
      return;
    }
    trail.push(node);
    for (const id of feeders(node)) visit(byPath.get(id));
    trail.pop();
    ordered.add(node);
  }
  for (const node of nodes) visit(node);
  return { ordered: [...ordered], cyclic: [...cyclic] };
}

function checkNode(flat: FlatNode, catalog: Catalog): Step | Problem[] {
  const { path, node, ...rest } = flat;
  const spec = catalog.get(node.type);
  if (!spec) return [{ message: `There is no node type "${node.type}".` }];
  const settings = spec.settings.safeParse(flat.config, { reportInput: true });
  const problems = [...portProblems(flat, spec), ...(settings.error?.issues.flatMap(settingProblems) ?? [])];
  if (problems.length > 0) return problems;
  const names = { id: path, name: node.id, identity: identityOf(flat), askers: askersOf(flat, catalog) };
  return { ...rest, ...names, spec, settings: settings.data as Json, pinned: node.pinned };
}

function askersOf(flat: FlatNode, catalog: Catalog): Step["askers"] {
  if (flat.search) return flat.search.nodes.flatMap((tried) => askersOf(tried, catalog));
  const kinds = catalog.get(flat.node.type)?.asks?.map(({ kind }) => kind);
  return kinds ? [{ identity: identityOf(flat), kinds }] : [];
}

function portProblems({ inputs }: FlatNode, spec: NodeSpec): Problem[] {
  const known = Object.keys(spec.inputs);
  const messages = Object.keys(inputs)
    .filter((name) => !known.includes(name))
    .map((name) => `It has no input "${name}"${firstPort(spec.inputs) ? `, only ${quotedList(known)}` : ""}.`);
  for (const [name, port] of Object.entries(spec.inputs)) {
    const wires = inputs[name]?.length ?? 0;
    if (wires === 0 && !port.optional) messages.push(`Connect its input "${name}".`);
    if (wires > 1 && port.kind === "table") messages.push(`Its input "${name}" takes one link, not ${wires}.`);
  }
  return messages.map((message) => ({ message }));
}

function settingProblems(issue: z.core.$ZodIssue): Problem[] {
  const setting = issue.path as SettingPath;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ setting: [...setting, key], message: "There is no such setting." }));
  }
  const isBlank =
    issue.input === undefined || issue.input === "" || (Array.isArray(issue.input) && !issue.input.length);
  const message = isBlank && issue.code !== "custom" ? "This setting needs a value" : issue.message;
  return [{ setting, message: message.replace(/\.?$/, ".") }];
}
