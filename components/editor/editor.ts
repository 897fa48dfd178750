import { toast } from "sonner";
import { createStore, type StoreApi } from "zustand";
import { type History, record, redo, startHistory, undo } from "@/core/edits/history";
import { type Edit, editAt, keysOf, type Level, levelAt, type Scope, type Site, siteAt } from "@/core/edits/level";
import type { Connection } from "@/core/edits/links";
import { UserError } from "@/core/errors";
import { parsePipeline } from "@/core/parse-pipeline";
import type { Pipeline, Position } from "@/core/pipeline";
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
  readonly picker?: Picker;
  /** The link on which the node that is being dragged would be inserted. */
  readonly hoveredLink?: string;
  /** What the canvas should bring into view, and focus. Empty for everything. */
  readonly spotlight?: { readonly keys: readonly string[]; readonly focus?: boolean };
}

/** One project as it is being edited: its document, its undo history and what is selected. */
export class Editor {
  readonly store: StoreApi<EditorState>;
  /** The middle of what the canvas shows. The canvas provides it. */
  centre = (): Position => ({ x: 0, y: 0 });

  constructor(
    readonly projectId: string,
    { revision, pipeline }: Revision,
  ) {
    const placed = withPositions(pipeline);
    const saved = { revision, pipeline: placed };
    this.store = createStore<EditorState>(() => ({
      history: startHistory(placed),
      saved,
      scope: [],
      selection: [],
      selectedLinks: [],
    }));
  }

  get state(): EditorState {
    return this.store.getState();
  }

  get pipeline(): Pipeline {
    return this.state.history.present;
  }

  get site(): Site {
    return siteAt(this.pipeline, this.state.scope, catalog);
  }

  set(changes: Partial<EditorState>): void {
    this.store.setState(changes);
  }

  /** Makes one undoable step of a change, or says why it cannot be made. Changes of one `gesture` share a step. */
  change(update: (pipeline: Pipeline) => Pipeline, gesture?: string): boolean {
    try {
      const changed = withPositions(update(this.pipeline));
      if (changed === this.pipeline) return true;
      // A document that the server would refuse could never be saved again.
      const [problem] = parsePipeline(changed).problems ?? [];
      if (problem) throw new UserError(problem.message);
      this.show(record(this.state.history, changed, this.state.scope, gesture));
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      toast.error(error.message);
      return false;
    }
  }

  /** Edits the level in view. Whatever the edit adds becomes the selection. */
  edit(edit: Edit, gesture?: string): boolean {
    const before = new Set(keysOf(levelOf(this.state)));
    const isMade = this.change((pipeline) => editAt(pipeline, this.state.scope, catalog, edit), gesture);
    const added = keysOf(levelOf(this.state)).filter((key) => !before.has(key));
    if (added.length > 0) this.set({ selection: added, selectedLinks: [], spotlight: { keys: added } });
    return isMade;
  }

  /** The next change starts a step of its own. */
  endGesture(): void {
    const { history } = this.state;
    if (history.gesture) this.set({ history: { ...history, gesture: undefined } });
  }

  undo(): void {
    this.show(undo(this.state.history), this.state.history.past.at(-1)?.scope);
  }

  redo(): void {
    this.show(redo(this.state.history), this.state.history.future.at(-1)?.scope);
  }

  /** Takes on a revision that was saved elsewhere. What it replaces is one undo away. */
  adopt({ revision, pipeline }: Revision): void {
    const placed = withPositions(pipeline);
    const history = record(this.state.history, placed, []);
    this.set({ ...this.viewOf(history), saved: { revision, pipeline: placed }, unsaved: undefined });
  }

  open(scope: Scope, selection: readonly string[] = []): void {
    this.set({ scope, selection, selectedLinks: [], spotlight: { keys: selection, focus: true } });
  }

  /** Selects the node at a path, in whatever subnetwork it lies. */
  reveal(path: string): void {
    const ids = path.split("/");
    this.open(ids.slice(0, -1), ids.slice(-1));
  }

  private show(history: History, scope?: Scope): void {
    this.set(this.viewOf(history, scope));
  }

  /** The scope and selection that still make sense in another document. */
  private viewOf(history: History, wanted = this.state.scope): Pick<EditorState, "history" | "scope" | "selection"> {
    const { scope: before, selection } = this.state;
    let scope = wanted;
    while (!levelAt(history.present, scope)) scope = scope.slice(0, -1);
    if (scope.join("/") !== before.join("/")) return { history, scope, selection: [] };
    const keys = new Set(keysOf(levelOf({ history, scope })));
    const kept = selection.filter((key) => keys.has(key));
    return { history, scope: before, selection: kept.length === selection.length ? selection : kept };
  }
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
