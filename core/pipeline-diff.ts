import { flatten } from "./flatten";
import { type Catalog, firstPort } from "./node";
import type { Graph, Note, Pipeline, PipelineNode } from "./pipeline";
import { canonical, diffSettings } from "./settings-diff";
import { settingsSchema } from "./settings-schema";
import { count } from "./words";

export interface PipelineChange {
  readonly kind: "added" | "removed" | "changed";
  /** The node's path, or null for the pipeline itself and its notes. */
  readonly node: string | null;
  readonly text: string;
  readonly before?: string | null;
  readonly after?: string | null;
}

export interface PipelineDiff {
  readonly changes: PipelineChange[];
  /** How many nodes and notes lie elsewhere on the canvas. That changes no result, so it is only counted. */
  readonly moved: number;
}

type Change = Omit<PipelineChange, "kind" | "node">;

interface Placed {
  readonly path: string;
  readonly node: PipelineNode;
  /** The subnetwork that it lies in. */
  readonly parent?: Placed;
  /** By input port: what feeds it, through any subnetworks, by identity and as a person would name it. */
  readonly feeds: Map<string, { key: string; label: string }[]>;
}

/** What changed between two pipelines, in words. Nodes are followed by identity, through renames and into subnetworks. */
export function diffPipelines(before: Pipeline, after: Pipeline, catalog: Catalog): PipelineDiff {
  const [was, is] = [placeNodes(before, catalog), placeNodes(after, catalog)];
  const own = [
    ...valueChange("Renamed the pipeline", before.name, after.name),
    ...valueChange("Changed the seed", String(before.seed ?? 0), String(after.seed ?? 0)),
  ];
  const changes: PipelineChange[] = own.map((change) => ({ kind: "changed", node: null, ...change }));
  let moved = 0;
  for (const [identity, placed] of is) {
    const earlier = was.get(identity);
    const { path: node } = placed;
    if (!earlier) {
      changes.push({ kind: "added", node, text: `Added a node: ${titleOf(placed.node, catalog)}` });
      continue;
    }
    for (const change of nodeChanges(earlier, placed, catalog)) changes.push({ kind: "changed", node, ...change });
    if (canonical(earlier.node.position) !== canonical(placed.node.position)) moved++;
  }
  for (const [identity, { path, node }] of was) {
    if (!is.has(identity))
      changes.push({ kind: "removed", node: path, text: `Removed a node: ${titleOf(node, catalog)}` });
  }
  const notes = diffNotes(notesOf(before, was), notesOf(after, is));
  return { changes: [...changes, ...notes.changes], moved: moved + notes.moved };
}

/** A diff in one line. */
export function summariseDiff({ changes, moved }: PipelineDiff): string {
  const first = changes.find(({ kind }) => kind !== "changed") ?? changes[0];
  if (!first) return moved > 0 ? `Moved ${count(moved, "item")} on the canvas` : "No change";
  const subject = first.kind === "changed" && first.node ? `${first.node}: ` : "";
  return subject + first.text + (changes.length > 1 ? `, and ${changes.length - 1} more` : "");
}

function identityOf({ node, path }: Placed): string {
  return node.identity ?? path;
}

function titleOf({ type, body }: PipelineNode, catalog: Catalog): string {
  return body ? "Subnetwork" : (catalog.get(type)?.title ?? type);
}

function placeNodes(pipeline: Graph, catalog: Catalog): Map<string, Placed> {
  const byPath = new Map<string, Placed>();
  function visit(graph: Graph, parent?: Placed): void {
    for (const node of graph.nodes) {
      const placed = { path: parent ? `${parent.path}/${node.id}` : node.id, node, parent, feeds: new Map() };
      byPath.set(placed.path, placed);
      if (node.body) visit(node.body, placed);
    }
  }
  visit(pipeline);
  for (const { path, inputs } of flatten(withoutBypasses(pipeline), catalog).nodes) {
    for (const [input, wires] of Object.entries(inputs)) {
      const feeds = wires.map(({ step, port }) => {
        const feeder = byPath.get(step);
        const suffix =
          !port || port === firstPort(catalog.get(feeder?.node.type ?? "")?.outputs ?? {}) ? "" : `.${port}`;
        return { key: (feeder ? identityOf(feeder) : step) + suffix, label: step + suffix };
      });
      byPath.get(path)?.feeds.set(input, feeds);
    }
  }
  return new Map([...byPath.values()].map((placed) => [identityOf(placed), placed]));
}

/** Otherwise bypassing one node would also show as a new link into each node after it. */
function withoutBypasses<Level extends Graph>(graph: Level): Level {
  const nodes = graph.nodes.map((node) => ({ ...node, bypass: false, body: node.body && withoutBypasses(node.body) }));
  return { ...graph, nodes };
}

function nodeChanges(earlier: Placed, later: Placed, catalog: Catalog): Change[] {
  const [was, is] = [earlier.node, later.node];
  const spec = catalog.get(is.type);
  const said = (happened: boolean, text: string): Change[] => (happened ? [{ text }] : []);
  const [wasIn, isIn] = [earlier, later].map(({ parent }) => parent && identityOf(parent));
  return [
    ...valueChange("Renamed", was.id, is.id),
    ...said(
      wasIn !== isIn,
      later.parent ? `Moved into the subnetwork "${later.parent.path}"` : "Moved out of its subnetwork",
    ),
    ...valueChange("Swapped for another type", titleOf(was, catalog), titleOf(is, catalog)),
    ...linkChanges(earlier, later),
    ...diffSettings(spec ? settingsSchema(spec) : {}, was.config, is.config).map(({ titles, before, after }) => ({
      text: `Changed ${titles.join(" › ")}`,
      before,
      after,
    })),
    ...valueChange("Changed its ports or exposed settings", surfaceOf(was), surfaceOf(is)),
    ...said(!was.bypass !== !is.bypass, is.bypass ? "Bypassed" : "No longer bypassed"),
    ...said(was.pinned !== is.pinned, is.pinned ? "Pinned to an earlier result" : "Unpinned"),
  ];
}

function linkChanges(earlier: Placed, later: Placed): Change[] {
  return [...new Set([...earlier.feeds.keys(), ...later.feeds.keys()])].flatMap((port) => {
    const sides = [earlier, later].map(({ feeds }) => feeds.get(port) ?? []);
    const [wasKeys, isKeys] = sides.map((feeds) => canonical(feeds.map(({ key }) => key)));
    const [before, after] = sides.map((feeds) => feeds.map(({ label }) => label).join(", ") || null);
    const verb = before && after ? "Relinked" : after ? "Connected" : "Disconnected";
    return wasKeys === isKeys ? [] : [{ text: `${verb} the input "${port}"`, before, after }];
  });
}

function surfaceOf({ body }: PipelineNode): string | null {
  if (!body) return null;
  return [
    ...body.inputs.map((name) => `input ${name}`),
    ...body.outputs.map(({ name, from }) => `output ${name}, from ${from}`),
    ...(body.exposed ?? []).map(({ name, node, setting }) => `setting ${name}, for ${node}.${setting}`),
  ].join("\n");
}

function valueChange(text: string, before: string | null, after: string | null): Change[] {
  return before === after ? [] : [{ text, before, after }];
}

function notesOf(pipeline: Graph, nodes: ReadonlyMap<string, Placed>): Map<string, Note> {
  const levels: [string, Graph | undefined][] = [
    ["", pipeline],
    ...[...nodes].map(([identity, { node }]): [string, Graph | undefined] => [identity, node.body]),
  ];
  return new Map(levels.flatMap(([level, graph]) => (graph?.notes ?? []).map((note) => [`${level}/${note.id}`, note])));
}

function diffNotes(was: ReadonlyMap<string, Note>, is: ReadonlyMap<string, Note>): PipelineDiff {
  const changes: PipelineChange[] = [];
  let moved = 0;
  for (const id of new Set([...was.keys(), ...is.keys()])) {
    const [earlier, later] = [was.get(id), is.get(id)];
    const texts = { node: null, before: earlier?.text ?? null, after: later?.text ?? null };
    if (!earlier) changes.push({ kind: "added", text: "Added a note", ...texts });
    else if (!later) changes.push({ kind: "removed", text: "Removed a note", ...texts });
    else if (earlier.text !== later.text) changes.push({ kind: "changed", text: "Edited a note", ...texts });
    else if (canonical(earlier) !== canonical(later)) moved++;
  }
  return { changes, moved };
}
