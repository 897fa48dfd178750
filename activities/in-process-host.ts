import type { JobOutcome } from "@/core/job";
import type { RunStatus } from "@/core/run";
import { type Started, schedule, type Task } from "@/core/scheduler";
import type { Db } from "@/prisma/client";
import { cancelRuns } from "@/prisma/runs";
import type { Advance } from "./bookkeeping/advance";
import type { JobRunner } from "./compute/run-job";

interface Driven {
  readonly ended: Promise<RunStatus>;
  nudge(): void;
}

/** Runs pipelines with no Temporal server. All progress is in the database and the store, so it resumes after a crash. */
export class InProcessHost {
  private readonly driven = new Map<string, Driven>();

  constructor(
    private readonly db: Db,
    private readonly advance: Advance,
    private readonly runJob: JobRunner,
  ) {}

  /** Takes a run as far as it goes without people. If it is being driven already, tells it that there is news. */
  drive(runId: string): Promise<RunStatus> {
    const known = this.driven.get(runId);
    known?.nudge();
    return (known ?? this.begin(runId)).ended;
  }

  private begin(runId: string): Driven {
    let news = new AbortController();
    const ended = schedule({
      advance: (progress) => {
        news = new AbortController();
        return this.advance(runId, progress);
      },
      start: (task) => this.start(task),
      nudged: () =>
        new Promise((resolve) =>
          news.signal.aborted ? resolve() : news.signal.addEventListener("abort", () => resolve()),
        ),
      waitForAnswers: async () => news.signal.aborted,
    }).finally(() => this.driven.delete(runId));
    const driven = { ended, nudge: () => news.abort() };
    this.driven.set(runId, driven);
    return driven;
  }

  private start(task: Task): Started {
    if (task.kind === "job") {
      const controller = new AbortController();
      return { outcome: this.runJob(task.job, controller.signal), cancel: () => controller.abort() };
    }
    return {
      outcome: this.drive(task.run).then((): JobOutcome => ({ status: "done", result: null, unchanged: false })),
      cancel: () => void cancelRuns(this.db, { id: task.run }).then(() => this.drive(task.run)),
    };
  }
}
