import { portsOf } from "../flatten";
import type { Graph, Position } from "../pipeline";
import { paste } from "./clipboard";
import type { Level, Site } from "./level";
import { connectionsOf, type End, INLET, sameEnd, wired } from "./links";

/**
 * Pastes a graph whose links name `feeds` as `$0`, `$1` and so on. With `inline`, what the first of them fed is fed by
 * the graph's last node from then on.
 */
export function graft(site: Site, graph: Graph, feeds: readonly End[], at: Position, inline = false): Level {
  const { catalog } = site;
  const level = paste(site, graph, at);
  const added = level.nodes.slice(site.level.nodes.length);
  const ids = new Map(graph.nodes.map(({ id }, index) => [id, added[index]?.id ?? id]));
  const renamed = (end: End): End => ({ ...end, node: ids.get(end.node) ?? end.node });
  const own = connectionsOf({ level: graph, catalog }).flatMap(({ from, to }) => {
    const feed = from.node === INLET ? feeds[Number(from.port)] : renamed(from);
    return feed ? { from: feed, to: renamed(to) } : [];
  });

  const [first] = feeds;
  const last = added.at(-1);
  const port = inline && last && portsOf(last, catalog)?.outputs[0];
  const existing = connectionsOf(site).map(({ from, to }) => ({
    from: port && first && sameEnd(from, first) ? { node: last.id, port } : from,
    to,
  }));
  return wired(level, [...existing, ...own], catalog);
}
