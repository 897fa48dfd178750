import { TRPCClientError } from "@trpc/client";
import stringify from "safe-stable-stringify";
import { toast } from "sonner";
import { messageOf } from "@/core/errors";
import { api, client, queryClient } from "../api";
import type { Editor } from "./editor";
import { isDirty, type Revision } from "./state";

const QUIET_MS = 500;
const RETRY_MS = 3000;

/** Saves an editor's document once it has been left alone for a moment, and never over a revision that it has not seen. */
export class Autosave {
  private timer?: ReturnType<typeof setTimeout>;
  private queue: Promise<unknown> = Promise.resolve();
  /** The documents sent since the last save that is known to have arrived. */
  private sent: Revision["pipeline"][] = [];

  constructor(private readonly editor: Editor) {
    editor.store.subscribe((state, before) => {
      if (state.history.present !== before.history.present) this.schedule(QUIET_MS);
    });
    addEventListener("beforeunload", (event) => {
      if (!isDirty(editor.state)) return;
      void this.flush();
      event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => void this.flush());
  }

  /** Saves now. True once the server holds what the editor shows. */
  flush(): Promise<boolean> {
    return this.inTurn(async () => {
      while (isDirty(this.editor.state) && !this.theirs) if (!(await this.save())) break;
      if (isDirty(this.editor.state)) return false;
      if (this.editor.state.unsaved) this.editor.set({ unsaved: undefined });
      return true;
    });
  }

  /** Takes on the latest revision, unless there is something unsaved here. */
  follow(): Promise<void> {
    return this.inTurn(async () => {
      const latest = await this.latest().catch(() => undefined);
      const { state } = this.editor;
      if (latest && latest.revision > state.saved.revision && !isDirty(state)) this.editor.adopt(latest);
    });
  }

  /** Ends a conflict. The other side stays within reach: theirs among the revisions, or mine in the undo history. */
  resolve(keep: "mine" | "theirs"): void {
    const { theirs } = this;
    if (!theirs) return;
    if (keep === "theirs") this.editor.adopt(theirs);
    else this.editor.set({ saved: theirs, unsaved: undefined });
    void this.flush();
  }

  private get theirs(): Revision | undefined {
    const { unsaved } = this.editor.state;
    return unsaved && "theirs" in unsaved ? unsaved.theirs : undefined;
  }

  private async save(): Promise<boolean> {
    const { projectId, pipeline, state } = this.editor;
    this.sent.push(pipeline);
    try {
      const revision = await client.projects.save.mutate({ projectId, base: state.saved.revision, pipeline }).then(
        (answer) => ({ ...answer, pipeline }),
        (error) => this.explainConflict(error),
      );
      if (!revision) return false;
      this.sent = [];
      this.editor.set({ saved: revision, unsaved: undefined });
      void queryClient.invalidateQueries(api.canvas.state.queryFilter({ projectId }));
      return true;
    } catch (error) {
      this.editor.set({ unsaved: { error: messageOf(error) } });
      this.schedule(RETRY_MS);
      return false;
    }
  }

  /** The revision in the way is no conflict if it is one of ours, whose answer was lost. */
  private async explainConflict(error: unknown): Promise<Revision | undefined> {
    if (!(error instanceof TRPCClientError) || error.data?.code !== "CONFLICT") throw error;
    const theirs = await this.latest();
    const ours = this.sent.findLast((pipeline) => stringify(pipeline) === stringify(theirs.pipeline));
    if (ours) return { revision: theirs.revision, pipeline: ours };
    this.editor.set({ unsaved: { theirs } });
    if (location.pathname !== `/projects/${this.editor.projectId}`) {
      toast.error(`Your last changes to "${this.editor.pipeline.name}" are not saved. Open its pipeline to keep them.`);
    }
    return undefined;
  }

  private latest(): Promise<Revision> {
    return client.projects.pipeline.query({ projectId: this.editor.projectId });
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), delay);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done;
    return done;
  }
}
