import { graft } from "@/core/edits/graft";
import { connectionsOf, type End, sameEnd } from "@/core/edits/links";
import { portsOf } from "@/core/flatten";
import type { Graph, PipelineNode } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { freeSpot, laidOut, makeRoom, spotBeside } from "../canvas/layout";
import type { Editor } from "./editor";
import { outlineOf, wiresAt } from "./outline";
import { type EditorState, isComposed, levelOf } from "./state";

const MOST_FEEDS = 50;

/** An output of the level in view, with the finished, current result that lies behind it. */
export interface Feed {
  readonly end: End;
  readonly step: string;
  readonly port: string;
  readonly result: string;
}

/** A node's first output. For a source that nothing uses yet, those of the other such sources follow. */
export function feedsFor(state: EditorState, node: PipelineNode): Feed[] {
  const own = isComposed(state) ? undefined : feedOf(state, node);
  if (!own) return [];
  const level = levelOf(state);
  const used = new Set(connectionsOf({ level, catalog }).map(({ from }) => from.node));
  const isLoose = ({ id, type }: PipelineNode): boolean => catalog.get(type)?.role === "source" && !used.has(id);
  const others = isLoose(node) ? level.nodes.filter((other) => other.id !== node.id && isLoose(other)) : [];
  return [own, ...others.flatMap((other) => feedOf(state, other) ?? [])].slice(0, MOST_FEEDS);
}

function feedOf(state: EditorState, node: PipelineNode): Feed | undefined {
  const end = { node: node.id, port: portsOf(node, catalog)?.outputs[0] ?? "" };
  const [wire, another] = node.bypass ? [] : wiresAt(state, end);
  const { result, stale } = (wire && !another && outlineOf(state).steps[wire.step]) || {};
  const isCurrent = result?.questions === 0 && (stale === null || stale === "volatile");
  return wire && isCurrent ? { end, ...wire, result: result.digest } : undefined;
}

/** Adds what was suggested, as one undoable edit. */
export function takeAdvice(editor: Editor, feeds: readonly Feed[], suggested: Graph, inline = false): void {
  const ends = feeds.map(({ end }) => end);
  const [from] = ends;
  const graph = laidOut(suggested);
  editor.edit((site) => {
    const near = spotBeside(site.level, { from }) ?? editor.centre();
    const displaced = connectionsOf(site).filter((link) => inline && from && sameEnd(link.from, from));
    const level = graft(site, graph, ends, displaced.length > 0 ? near : freeSpot(site.level, graph, near), inline);
    return displaced.reduce((now, link) => makeRoom(now, level.nodes.at(-1)?.id ?? "", link), level);
  });
}
