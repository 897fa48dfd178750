import { toast } from "sonner";
import { copy, cornerOf, paste } from "@/core/edits/clipboard";
import { freeId, nodeIn } from "@/core/edits/level";
import { connectionKey, connectionsOf, disconnect, type End } from "@/core/edits/links";
import { addNode, idForType, insertInto, remove, rename, swap } from "@/core/edits/nodes";
import { messageOf } from "@/core/errors";
import { portsOf } from "@/core/flatten";
import type { NodeSpec } from "@/core/node";
import { parsePipeline } from "@/core/parse-pipeline";
import { FORMAT_VERSION, type PipelineNode } from "@/core/pipeline";
import { describeProblem } from "@/core/problem";
import { catalog } from "@/nodes/specs";
import { api, client, queryClient } from "../api";
import { freeSpot, makeRoom, spotBeside } from "../canvas/layout";
import type { Editor } from "./editor";
import { type Destination, type EditorState, levelOf } from "./state";

// Gestures that are made of several edits, or that need more than the document.

export function selectedNodes(state: EditorState): PipelineNode[] {
  const selection = new Set(state.selection);
  return levelOf(state).nodes.filter(({ id }) => selection.has(id));
}

/** The selected node, if nothing else is selected. */
export function selectedNode(state: EditorState): PipelineNode | undefined {
  const [key, other] = state.selection;
  return key !== undefined && other === undefined ? nodeIn(levelOf(state), key) : undefined;
}

/** Where a node goes when nothing was pointed at: on the selected link, or after the selected node. */
export function nextDestination(editor: Editor): Destination {
  const node = selectedNode(editor.state);
  const port = node && portsOf(node, catalog)?.outputs[0];
  if (node && port) return { from: { node: node.id, port } };
  const [key] = editor.state.selectedLinks;
  return connectionsOf(editor.site).find((link) => connectionKey(link) === key) ?? {};
}

export function place(editor: Editor, node: PipelineNode, destination: Destination): void {
  const { inputs = [], outputs = [] } = portsOf(node, catalog) ?? {};
  const from: End | undefined = inputs.length > 0 ? destination.from : undefined;
  const to: End | undefined = outputs.length > 0 && (from || !destination.from) ? destination.to : undefined;
  editor.edit((site) => {
    const id = freeId(site, node.id);
    const near = destination.at ?? spotBeside(site.level, { from, to }) ?? editor.centre();
    if (!from || !to)
      return addNode(site, { ...node, position: freeSpot(site.level, { nodes: [node] }, near) }, { from, to });
    const level = addNode(site, { ...node, position: near });
    return makeRoom(insertInto({ ...site, level }, id, { from, to }), id, { from, to });
  });
}

/** A node that was still named after its old type is named after the new one. */
export function swapFor(editor: Editor, id: string, spec: NodeSpec): void {
  editor.edit((site) => {
    const swapped = { ...site, level: swap(site, id, spec) };
    const isUnnamed = id.replace(/_\d+$/, "") === idForType(nodeIn(site.level, id)?.type ?? "");
    return isUnnamed ? rename(swapped, id, freeId(swapped, idForType(spec.type))) : swapped.level;
  });
}

export function removeSelection(editor: Editor): void {
  const { selection, selectedLinks } = editor.state;
  editor.edit((site) => remove({ ...site, level: disconnect(site, selectedLinks) }, selection));
  editor.set({ selectedLinks: [] });
}

/** What is copied is itself a pipeline file, so it can be pasted into another project, or a message. */
export function selectionAsText(editor: Editor): string {
  return JSON.stringify({ version: FORMAT_VERSION, ...copy(editor.site, editor.state.selection) }, null, 2);
}

export function pasteText(editor: Editor, text: string): void {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    toast.error("The clipboard holds no nodes.");
    return;
  }
  const { pipeline, problems } = parsePipeline(document);
  if (pipeline) editor.edit((site) => paste(site, pipeline, freeSpot(site.level, pipeline, editor.centre())));
  else toast.error("The clipboard holds no nodes.", { description: problems.slice(0, 1).map(describeProblem) });
}

export function duplicateSelection(editor: Editor): void {
  const graph = copy(editor.site, editor.state.selection);
  editor.edit((site) => paste(site, graph, freeSpot(site.level, graph, cornerOf(graph))));
}

/** Keeps a subnetwork in the workspace's library. It replaces one of the same name only once the user has said so. */
export async function keepForReuse(node: PipelineNode, replace = false): Promise<void> {
  try {
    const { saved } = await client.subnetworks.save.mutate({ node, replace });
    await queryClient.invalidateQueries(api.subnetworks.list.queryFilter());
    const action = { label: "Replace it", onClick: () => void keepForReuse(node, true) };
    if (saved) toast.success(`"${node.id}" is now in the palette of every project.`);
    else toast.warning(`The palette has a subnetwork named "${node.id}" already.`, { action });
  } catch (error) {
    toast.error(messageOf(error));
  }
}
