import { useQuery } from "@tanstack/react-query";
import { Boxes, type LucideIcon } from "lucide-react";
import { idForType } from "@/core/edits/nodes";
import { FAMILIES } from "@/core/node";
import type { PipelineNode, Subnetwork } from "@/core/pipeline";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import { api } from "../api";
import { iconOf } from "./node-icons";

/** The type of the data that a node from the palette is dragged as. */
export const DRAGGED_NODE = "application/x-sluice-node";

const KEPT = "Your subnetworks";

/** Something that can be added to the canvas. */
export interface NodeChoice {
  readonly node: PipelineNode;
  readonly title: string;
  readonly summary: string;
  readonly group: string;
  readonly icon: LucideIcon;
  /** Whether it is a subnetwork that was kept for reuse, and so can be removed again. */
  readonly isKept?: boolean;
}

export function describeNode(node: PipelineNode): NodeChoice {
  const spec = catalog.get(node.type);
  if (spec) {
    const { title, summary, family } = spec;
    return { node, title, summary, group: FAMILIES[family], icon: iconOf(spec) };
  }
  const summary = node.body ? `Holds ${count(node.body.nodes.length, "node")}.` : "Sluice has no such type of node.";
  return { node, title: node.body ? "Subnetwork" : node.type, summary, group: KEPT, icon: Boxes };
}

/** What a new tuner holds: a link from its input to its output, on which to put nodes. */
const PASSAGE: Subnetwork = { nodes: [], inputs: ["table"], outputs: [{ name: "table", from: "$table" }] };

/** Every node type, and the subnetworks that were kept for reuse. */
export function useNodeChoices(): NodeChoice[] {
  const kept = useQuery(api.subnetworks.list.queryOptions()).data ?? [];
  const types = [...catalog.values()].map(({ type, tunes }) =>
    describeNode({ id: idForType(type), type, ...(tunes && { body: PASSAGE }) }),
  );
  return [...types, ...kept.map((node) => ({ ...describeNode(node), title: node.id, group: KEPT, isKept: true }))];
}

/** What matches every word of a search: first a title that is the search, then by how its title starts, then by its title, then by the rest. */
export function search<Item extends { title: string; summary?: string; group: string }>(
  items: readonly Item[],
  text: string,
): Item[] {
  const query = text.trim().toLowerCase();
  const hasAll = (haystack: string): boolean =>
    query.split(/\s+/).every((word) => haystack.toLowerCase().includes(word));
  const rank = ({ title }: Item): number =>
    title.toLowerCase() === query ? -1 : title.toLowerCase().startsWith(query) ? 0 : hasAll(title) ? 1 : 2;
  return items
    .filter(({ title, summary = "", group }) => hasAll(`${title} ${summary} ${group}`))
    .sort((a, b) => rank(a) - rank(b));
}

/** Under their groups' names or, during a search, in one list with the best first. */
export function grouped<Item extends { group: string }>(items: readonly Item[], text: string): [string, Item[]][] {
  if (text.trim()) return items.length > 0 ? [["Matches", [...items]]] : [];
  return [...new Set(items.map(({ group }) => group))].map((name) => [
    name,
    items.filter(({ group }) => group === name),
  ]);
}
