import { grouped } from "@/algorithms/grouping";
import { freeAmong, nodeIn } from "@/core/edits/level";
import { type Connection, connectionsOf, downstreamOf, type End, INLET, inputPort, wired } from "@/core/edits/links";
import { portsOf } from "@/core/flatten";
import type { Catalog } from "@/core/node";
import type { Graph, Pipeline, PipelineNode } from "@/core/pipeline";
import { UPLOADS } from "@/core/uploads";
import { quotedList } from "@/core/words";
import type { TableMatch } from "./rename";
import type { Feed } from "./suggestion";

/** What a pipeline does after its matched sources, fed by the new ones. The cautions say what is different. */
export function transplant(
  pipeline: Pipeline,
  catalog: Catalog,
  matches: readonly TableMatch[],
  feeds: readonly Feed[],
): { graph: Graph; cautions: string[] } {
  const bySource = grouped(matches, ({ source }) => source);
  const { connections, kept, leftOut } = prune(pipeline, catalog, [...bySource.keys()]);
  const nodes = pipeline.nodes.filter(({ id }) => kept.has(id) && !bySource.has(id));
  const cautions = [
    ...leftOut.map((id) => `"${id}" has no counterpart here, and is left out.`),
    ...nodes.filter(({ type }) => catalog.get(type)?.role === "source").map(stillReads),
    ...matches.flatMap(keyCaution),
    ...unused(matches, feeds),
  ];

  const links = connections.filter(({ from }) => !bySource.has(from.node));
  for (const [source, own] of bySource) {
    const adapter = adapterFor(own, feeds);
    const inlets = [...new Set(own.map(({ feed }) => feed))].map((feed): End => ({ node: INLET, port: String(feed) }));
    const id =
      adapter &&
      freeAmong(
        adapter.id,
        [...pipeline.nodes, ...nodes].map((node) => node.id),
      );
    const ports = adapter && portsOf(adapter, catalog);
    if (adapter && id) {
      nodes.unshift({ ...adapter, id });
      links.push(...inlets.map((from) => ({ from, to: { node: id, port: ports?.inputs[0] ?? "" } })));
    }
    const standIn = id ? { node: id, port: ports?.outputs[0] ?? "" } : inlets[0];
    const old = nodeIn(pipeline, source);
    for (const link of connections.filter(({ from }) => from.node === source)) {
      const isMain = old && link.from.port === portsOf(old, catalog)?.outputs[0];
      // In its old place, since the order of a port's links can matter.
      if (isMain && standIn) links.push(Object.assign(link, { from: standIn }));
      else cautions.push(`"${link.to.node}" took the "${link.from.port}" of "${source}". Link it by hand.`);
    }
  }
  const ordered = links.sort((a, b) => connections.indexOf(a) - connections.indexOf(b));
  return { graph: wired({ nodes }, ordered, catalog), cautions };
}

/**
 * Keeps what follows the sources, and what that needs, such as a table to look values up in. A link that only adds
 * more tables to theirs is dropped: the old project's data is not to be mixed with the new.
 */
function prune(
  pipeline: Pipeline,
  catalog: Catalog,
  sources: readonly string[],
): { connections: Connection[]; kept: Set<string>; leftOut: string[] } {
  const all = connectionsOf({ level: pipeline, catalog });
  const following = downstreamOf(all, sources);
  const isSurplus = ({ from, to }: Connection): boolean => {
    const target = nodeIn(pipeline, to.node);
    if (following.has(from.node) || !target || target.config?.query) return false;
    const isShared = all.some(
      (other) => other.to.node === to.node && other.to.port === to.port && following.has(other.from.node),
    );
    return isShared && inputPort(target, to.port, catalog)?.kind === "tables";
  };
  const needed = all.filter((link) => !isSurplus(link));
  const kept = downstreamOf(
    needed.map(({ from, to }) => ({ from: to, to: from })),
    following,
  );
  const leftOut = pipeline.nodes.filter(({ id, type }) => !kept.has(id) && catalog.get(type)?.role === "source");
  return { connections: needed.filter(({ to }) => kept.has(to.node)), kept, leftOut: leftOut.map(({ id }) => id) };
}

/** The node that gives the new tables in the form that the old source did, if they do not come so. */
function adapterFor(matches: readonly TableMatch[], feeds: readonly Feed[]): PipelineNode | undefined {
  const [first] = matches;
  if (!first) return undefined;
  const isOneFeed = matches.every(({ feed }) => feed === first.feed);
  if (isOneFeed && (first.collection || !feeds[first.feed]?.collection)) return undefined;
  return { id: "pick_tables", type: "pick-tables", config: { names: matches.map(({ now }) => now.name) } };
}

function stillReads({ id, config }: PipelineNode): string {
  const path = typeof config?.path === "string" ? config.path : undefined;
  if (path?.startsWith(UPLOADS))
    return `"${id}" reads a file that was uploaded to the other project. Upload it here too.`;
  return `"${id}" has no counterpart here, and still reads ${path ? `"${path}"` : "what it did"}.`;
}

function keyCaution({ before, now, counterparts }: TableMatch): string[] {
  if (!before.key || now.key) return [];
  const key = counterparts.get(before.key);
  return [`"${before.name}" had a key, and "${now.name}" has none.${key ? ` Set "${key}" as its key.` : ""}`];
}

/** A collection that takes the place of a collection is passed on whole. */
function unused(matches: readonly TableMatch[], feeds: readonly Feed[]): string[] {
  return feeds.flatMap(({ tables }, index) => {
    const names = tables.filter((table) => !matches.some(({ now }) => now === table)).map(({ name }) => name);
    const isPassedOn = matches.every(({ feed }) => feed === index) && matches.some(({ collection }) => collection);
    if (names.length === 0) return [];
    return `Nothing there was paired with ${quotedList(names, 3)}, which ${isPassedOn ? "will go through with the rest" : "will not be used"}.`;
  });
}
