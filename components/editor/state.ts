import type { History } from "@/core/edits/history";
import { type Level, levelAt, type Scope } from "@/core/edits/level";
import type { Connection } from "@/core/edits/links";
import type { Position } from "@/core/pipeline";
import type { Shapes } from "@/core/predict";
import type { Outputs } from "../api";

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
  return levelAt(history.present, scope) ?? history.present;
}

export function pathOf({ scope }: Pick<EditorState, "scope">, id: string): string {
  return [...scope, id].join("/");
}

export function isDirty({ history, saved }: EditorState): boolean {
  return history.present !== saved.pipeline;
}
