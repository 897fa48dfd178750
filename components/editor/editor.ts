import { toast } from "sonner";
import { createStore, type StoreApi } from "zustand";
import { followRenames } from "@/core/edits/follow-renames";
import { type History, record, redo, startHistory, undo } from "@/core/edits/history";
import { type Edit, editAt, keysOf, type Scope, type Site, siteAt } from "@/core/edits/level";
import { UserError } from "@/core/errors";
import { parsePipeline } from "@/core/parse-pipeline";
import type { Pipeline, Position } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";
import { withPositions } from "../canvas/layout";
import { outlineOf, wiresAt } from "./outline";
import { type EditorState, type Live, levelOf, type Revision, shownLevel } from "./state";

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
      shapes: {},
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
    const { state } = this;
    const tablesOn: Site["tablesOn"] = (end) =>
      wiresAt(state, end).flatMap(({ step, port }) => outlineOf(state).steps[step]?.shapes[port]?.tables ?? []).length;
    return { ...siteAt(this.pipeline, state.scope, catalog), level: levelOf(state), tablesOn };
  }

  set(changes: Partial<EditorState>): void {
    this.store.setState(changes);
  }

  /** Takes in what the server says of the nodes. */
  hear(live: Live): void {
    if (live === this.state.live) return;
    const shapes = Object.fromEntries(Object.values(live.steps).map((step) => [step.identity, step.shapes]));
    this.set({ live, shapes: { ...this.state.shapes, ...shapes } });
  }

  /** Makes one undoable step of a change, or says why it cannot be made. Changes of one `gesture` share a step. */
  change(update: (pipeline: Pipeline) => Pipeline, gesture?: string): boolean {
    try {
      const changed = withPositions(update(this.pipeline));
      if (JSON.stringify(changed) === JSON.stringify(this.pipeline)) return true;
      // A document that the server would refuse could never be saved again.
      const [problem] = parsePipeline(changed, catalog).problems ?? [];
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
    const isMade = this.change((pipeline) => {
      const edited = editAt(pipeline, this.state.scope, catalog, () => edit(this.site));
      const followed = followRenames(pipeline, edited, catalog);
      for (const { node, table } of followed.unfollowed) {
        toast.warning(`The table "${table}" has a new name, but the query of "${node}" has to be changed by hand.`, {
          action: { label: "Show", onClick: () => this.reveal(node) },
        });
      }
      return followed.pipeline;
    }, gesture);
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
    while (!shownLevel(history.present, scope)) scope = scope.slice(0, -1);
    if (scope.join("/") !== before.join("/")) return { history, scope, selection: [] };
    const keys = new Set(keysOf(levelOf({ history, scope })));
    const kept = selection.filter((key) => keys.has(key));
    return { history, scope: before, selection: kept.length === selection.length ? selection : kept };
  }
}
