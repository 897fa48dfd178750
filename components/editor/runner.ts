import { toast } from "sonner";
import { messageOf } from "@/core/errors";
import { planPipeline } from "@/core/plan";
import { describeProblem, type Problem } from "@/core/problem";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import { api, client, queryClient } from "../api";
import type { Autosave } from "./autosave";
import type { Editor } from "./editor";
import { openRunsOf, outlineOf } from "./outline";
import { isDirty } from "./state";

/** Starts and stops the runs of the project in an editor. */
export class Runner {
  /** By step: what it was last previewed for. One that fails is not tried again until its settings or files change. */
  private readonly previewed = new Map<string, string>();
  /** The requests that are on their way, so that a double click starts one run. */
  private readonly starting = new Set<string>();

  constructor(
    private readonly editor: Editor,
    private readonly autosave: Autosave,
  ) {}

  /** Runs all that can run. An unfinished branch is left out, and named. */
  runAll(): Promise<void> {
    return this.start("all", async () => {
      const { steps, problems } = planPipeline(this.editor.pipeline, catalog);
      if (problems.length === 0) return this.request({});
      if (steps.length === 0) return this.complain("Nothing can run yet", problems);
      // Only a run of the whole pipeline takes the place of those that wait, and this one should too.
      await this.stop(openRunsOf(this.editor.state).filter(({ status }) => status === "waiting"));
      await this.request({ upTo: steps.map(({ id }) => id) });
      const left = outlineOf(this.editor.state).nodes.size - steps.length;
      this.complain(`Running without ${count(left, "node")}`, problems);
    });
  }

  /** Runs these nodes and what feeds them. With `force`, their own cached results are not used. */
  runUpTo(upTo: string[], force = false): Promise<void> {
    return this.start(JSON.stringify([upTo, force]), async () => {
      const { problems } = planPipeline(this.editor.pipeline, catalog, upTo);
      if (problems.length > 0) return this.complain("This cannot run yet", problems);
      await this.request({ upTo, force: force ? upTo : undefined });
    });
  }

  /** The nodes that failed, and those that their failure blocked. Empty if none failed. */
  get failed(): string[] {
    const stopped = Object.entries(outlineOf(this.editor.state).steps).filter(
      ([, { attempt, stale }]) =>
        stale !== null && !attempt?.isPreview && (attempt?.status === "failed" || attempt?.status === "blocked"),
    );
    return stopped.some(([, { attempt }]) => attempt?.status === "failed") ? stopped.map(([id]) => id) : [];
  }

  async cancel(): Promise<void> {
    await this.stop(openRunsOf(this.editor.state)).catch((error) => toast.error(messageOf(error)));
    await this.refresh();
  }

  /** Reads stale file sources, so that pickers have columns, and a lost column shows before the real run. */
  async preview(): Promise<void> {
    const { state } = this.editor;
    const { live, saved } = state;
    const isBusy = this.starting.size > 0 || live?.openRuns.some(({ status }) => status !== "waiting");
    if (!live || isBusy || live.revision !== saved.revision || isDirty(state)) return;
    const due = Object.entries(live.steps).filter(([id, { preview }]) => preview && this.previewed.get(id) !== preview);
    if (due.length === 0) return;
    for (const [id, { preview = "" }] of due) this.previewed.set(id, preview);
    // Nobody asked for a preview, so nobody is told if it cannot start. The real run would say why.
    await this.request({ upTo: due.map(([id]) => id), preview: true, review: false }).catch(() => undefined);
  }

  private async start(request: string, work: () => Promise<void>): Promise<void> {
    if (this.starting.has(request)) return;
    this.starting.add(request);
    try {
      if (await this.autosave.flush()) await work();
      else toast.error("The pipeline cannot run until your changes are saved.");
    } catch (error) {
      toast.error(messageOf(error));
    } finally {
      this.starting.delete(request);
    }
  }

  private async request(run: {
    upTo?: string[];
    force?: string[];
    preview?: boolean;
    review?: boolean;
  }): Promise<void> {
    await client.runs.start.mutate({ projectId: this.editor.projectId, ...run });
    void this.refresh();
  }

  private async stop(runs: readonly { id: string }[]): Promise<void> {
    await Promise.all(runs.map(({ id }) => client.runs.cancel.mutate({ runId: id })));
  }

  private refresh(): Promise<void> {
    return queryClient.invalidateQueries(api.canvas.state.queryFilter({ projectId: this.editor.projectId }));
  }

  private complain(title: string, [first, ...others]: readonly Problem[]): void {
    if (!first) return;
    const more = others.length > 0 ? ` (and ${count(others.length, "more problem")})` : "";
    toast.warning(title, {
      id: "unfinished",
      description: describeProblem(first) + more,
      action: { label: "Show", onClick: () => this.editor.reveal(first.node ?? "") },
    });
  }
}
