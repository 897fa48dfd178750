import { composedBody } from "@/core/composite";
import type { History } from "@/core/edits/history";
import { type Level, levelAt, nodeIn, type Scope } from "@/core/edits/level";
import type { Connection } from "@/core/edits/links";
import type { Pipeline, PipelineNode, Position, Subnetwork } from "@/core/pipeline";
import type { Shapes } from "@/core/predict";
import { catalog } from "@/nodes/specs";
import type { Outputs } from "../api";
import { withPositions } from "../canvas/layout";

export type Revision = Outputs["projects"]["pipeline"];
export type Live = Outputs["canvas"]["state"];

/** Where a new node goes: at a place, next to a port, or on the link between two. */
export type Destination = Partial<Connection> & { readonly at?: Position };

export type Picker =
  | { readonly kind: "commands" }
  | ({ readonly kind: "add" } & Destination)
  | { readonly kind: "swap"; readonly id: string };

export interface EditorState {
  readonly history: History;
  /** What the server is known to hold. There is something to save while the present document is another. */
  readonly saved: Revision;
  /** Why saving has stopped: a revision that someone else saved first, or a fault. */
  readonly unsaved?: { readonly theirs: Revision } | { readonly error: string };
  readonly scope: Scope;
  /** Node ids and note keys, of the level in view. */
  readonly selection: readonly string[];
  readonly selectedLinks: readonly string[];
  readonly live?: Live;
  /** By identity: the columns that each node was last known to give. Pickers go by them while it is half set up. */
  readonly shapes: Readonly<Record<string, Shapes>>;
  readonly picker?: Picker;
  /** The link on which the node that is being dragged would be inserted. */
  readonly hoveredLink?: string;
  /** What the canvas should bring into view, and focus. Empty for everything. */
  readonly spotlight?: { readonly keys: readonly string[]; readonly focus?: boolean };
}

export function levelOf({ history, scope }: Pick<EditorState, "history" | "scope">): Level {
  return shownLevel(history.present, scope) ?? history.present;
}

/** As `levelAt`, but it also leads into composites. */
export function shownLevel(pipeline: Pipeline, scope: Scope): Level | undefined {
  return scope.reduce<Level | undefined>((level, id) => insideOf(level && nodeIn(level, id)), pipeline);
}

const composed = new WeakMap<PipelineNode, Subnetwork | undefined>();

/** What opening a node shows. It is the same object for as long as the node is. */
export function insideOf(node: PipelineNode | undefined): Subnetwork | undefined {
  if (!node || node.body) return node?.body;
  if (!composed.has(node)) {
    const body = composedBody(node, catalog);
    composed.set(node, body && withPositions(body));
  }
  return composed.get(node);
}

/** Whether the level in view lies inside a composite, and so cannot be edited. */
export function isComposed({ history, scope }: EditorState): boolean {
  return levelAt(history.present, scope) === undefined;
}

export function pathOf({ scope }: Pick<EditorState, "scope">, id: string): string {
  return [...scope, id].join("/");
}

export function isDirty({ history, saved }: EditorState): boolean {
  return history.present !== saved.pipeline;
}
