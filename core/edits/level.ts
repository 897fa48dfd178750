import { UserError } from "../errors";
import { isWithin } from "../flat-node";
import type { Catalog } from "../node";
import { type Graph, type Note, type Pipeline, type PipelineNode, SUBNETWORK, type Subnetwork } from "../pipeline";
import { withVariedFollowing } from "./varied";

// Edits are pure: each takes the site where it happens, and gives that level anew, sharing whatever it did not change.

/** The top of a pipeline, or the inside of a subnetwork. */
export type Level = Graph & Partial<Subnetwork>;

/** The ids of the subnetworks that lead to a level. It is empty for the top. */
export type Scope = readonly string[];

export interface Site {
  readonly level: Level;
  /** What turns an id of this level into a path: `clean/`. */
  readonly prefix: string;
  readonly catalog: Catalog;
  /** The identities that nodes anywhere in the pipeline took along when they were renamed or moved. */
  readonly claimed: readonly string[];
  /** How many tables an output port gives, as far as that is known. */
  readonly tablesOn?: (end: { node: string; port: string }) => number;
}

export type Edit = (site: Site) => Level;

/** Why the inside of a composite cannot be edited. */
export const COMPOSED =
  "These nodes follow from the settings of the node around them. Change those, or turn it into a subnetwork.";

export function levelAt(pipeline: Pipeline, scope: Scope): Level | undefined {
  return scope.reduce<Level | undefined>((level, id) => level && nodeIn(level, id)?.body, pipeline);
}

export function siteAt(pipeline: Pipeline, scope: Scope, catalog: Catalog): Site {
  const level = levelAt(pipeline, scope) ?? { nodes: [] };
  return { level, prefix: scope.map((id) => `${id}/`).join(""), catalog, claimed: claimedIdentities(pipeline) };
}

export function editAt(pipeline: Pipeline, scope: Scope, catalog: Catalog, edit: Edit): Pipeline {
  if (!levelAt(pipeline, scope)) throw new UserError(COMPOSED);
  const site = siteAt(pipeline, scope, catalog);
  const edited = edit(site);
  return edited === site.level ? pipeline : replaceLevel(pipeline, scope, edited);
}

function replaceLevel<Outer extends Level>(outer: Outer, [id, ...rest]: Scope, level: Level, prefix = ""): Outer {
  if (id === undefined) return withoutLostSettings({ ...outer, ...level });
  return withoutLostSettings(
    updateNode(outer, id, (node) => {
      if (!node.body) return node;
      const body = replaceLevel(node.body, rest, level, `${prefix}${id}/`);
      if (node.type !== SUBNETWORK) return { ...withVariedFollowing(node, prefix + id, body), body };
      const config = Object.entries(node.config ?? {}).filter(([name]) => exposes(body, name));
      return { ...node, body, config: config.length > 0 ? Object.fromEntries(config) : undefined };
    }),
  );
}

/** A level cannot pass on a setting that one of its subnetworks has stopped exposing. */
function withoutLostSettings<L extends Level>(level: L): L {
  const exposed = level.exposed?.filter(({ node, setting }) => {
    const { type, body } = nodeIn(level, node) ?? {};
    return type !== SUBNETWORK || !body || exposes(body, setting);
  });
  return defined({ ...level, exposed });
}

function exposes({ exposed = [] }: Level, setting: string): boolean {
  return exposed.some(({ name }) => name === setting);
}

export function nodeIn(level: Level, id: string): PipelineNode | undefined {
  return level.nodes.find((node) => node.id === id);
}

export function updateNode<L extends Level>(level: L, id: string, update: (node: PipelineNode) => PipelineNode): L {
  return { ...level, nodes: level.nodes.map((node) => (node.id === id ? defined(update(node)) : node)) };
}

/** A selection holds nodes by their ids, and notes by this key, since the two may share an id. */
export function noteKey({ id }: Pick<Note, "id">): string {
  return `note:${id}`;
}

export function keysOf({ nodes, notes = [] }: Level): string[] {
  return [...nodes.map(({ id }) => id), ...notes.map(noteKey)];
}

/** Without the properties that are undefined, as it would be after a trip through JSON. */
export function defined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, property]) => property !== undefined)) as T;
}

/** `wanted`, or else `wanted_2` and so on. Case is ignored, since ids name tables in SQL. */
export function freeAmong(wanted: string, taken: readonly string[]): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  const stem = wanted.replace(/_\d+$/, "").slice(0, 90);
  let name = wanted;
  for (let turn = 2; used.has(name.toLowerCase()); turn++) name = `${stem}_${turn}`;
  return name;
}

/** An id for a new node. It also avoids the old names of renamed nodes, under which their decisions are still filed. */
export function freeId({ level, prefix, claimed }: Site, wanted: string, alsoTaken: readonly string[] = []): string {
  const former = claimed
    .filter((identity) => prefix === "" || isWithin(identity, prefix.slice(0, -1)))
    .flatMap((identity) => identity.slice(prefix.length).split("/", 1));
  return freeAmong(wanted, [...level.nodes.map(({ id }) => id), ...former, ...alsoTaken]);
}

/** A node whose path changes, with it and all inside it still filed under what they were. */
export function refiled(node: PipelineNode, from: string, to: string): PipelineNode {
  if (node.body) {
    const nodes = node.body.nodes.map((inner) => refiled(inner, `${from}/${inner.id}`, `${to}/${inner.id}`));
    return { ...node, body: { ...node.body, nodes } };
  }
  const identity = node.identity ?? from;
  return defined({ ...node, identity: identity === to ? undefined : identity });
}

function claimedIdentities({ nodes }: Graph): string[] {
  return nodes.flatMap((node) => (node.body ? claimedIdentities(node.body) : (node.identity ?? [])));
}
