import type { JobOutcome } from "./job";
import type { Digest } from "./json";
import { isOpen, type RunStatus } from "./run";

/** `local` work needs the user's files or secrets; `compute` work needs only the store, and can go to any worker. */
export type Queue = "local" | "compute";

export type Task =
  | { readonly id: string; readonly kind: "job"; readonly job: Digest; readonly queue: Queue }
  | { readonly id: string; readonly kind: "sub-plan"; readonly run: string };

export interface Report {
  readonly task: string;
  readonly outcome: JobOutcome;
}

export interface Progress {
  readonly reports: readonly Report[];
  /** The ids of the tasks that were started and are yet to be reported. */
  readonly running: readonly string[];
}

export interface Turn {
  readonly status: RunStatus;
  readonly start: readonly Task[];
  readonly stop: readonly string[];
  /** Groups of tasks whose success is no news until the last of them has ended, such as the parts of one step. */
  readonly together?: readonly (readonly string[])[];
}

export interface Started {
  readonly outcome: Promise<JobOutcome>;
  cancel(): void;
}

/** Where a run's work is carried out: on Temporal, or in this process. */
export interface Host {
  /** Records what has ended and says what to do next. Every cache hit is resolved here, without a task. */
  advance(progress: Progress): Promise<Turn>;
  start(task: Task): Started;
  /** Resolves once the run has had news, such as an answer or a cancellation, since the last `advance` began. */
  nudged(): Promise<void>;
  /** Called when only people can move the run on. True once they have; false to let go of the run for now. */
  waitForAnswers(): Promise<boolean>;
}

/** In one turn. Each can carry an error of 2,000 characters, and Temporal takes 2 MB in a payload. */
export const MOST_REPORTS = 100;

/** The one scheduler. It keeps no state that matters: started again on the same run, it carries on where it was. */
export async function schedule(host: Host): Promise<RunStatus> {
  const running = new Map<string, { cancel(): void; ended: Promise<void> }>();
  const reports: Report[] = [];

  function launch(task: Task): void {
    const { outcome, cancel } = host.start(task);
    const ended = outcome
      .catch((error: Error): JobOutcome => ({ status: "failed", error: error.message }))
      .then((result) => {
        running.delete(task.id);
        reports.push({ task: task.id, outcome: result });
      });
    running.set(task.id, { cancel, ended });
  }

  /** Each turn costs a round trip and some history, so none is taken that could change nothing. */
  async function waitForNews({ together = [] }: Turn): Promise<void> {
    const groupOf = new Map(together.flatMap((group) => group.map((id) => [id, group])));
    const isNews = ({ task, outcome }: Report): boolean =>
      outcome.status !== "done" || !groupOf.get(task)?.some((id) => running.has(id));
    const nudged = host.nudged().then(() => true);
    while (!reports.some(isNews)) if (await Promise.race([...endings(), nudged])) return;
  }

  const endings = (): Promise<void>[] => [...running.values()].map((task) => task.ended);

  for (;;) {
    // Tasks can end while `advance` is under way. It counts them as running, and hears of them on the next turn.
    const told = reports.splice(0, MOST_REPORTS);
    const turn = await host.advance({
      reports: told,
      running: [...running.keys(), ...reports.map(({ task }) => task)],
    });
    for (const id of turn.stop) running.get(id)?.cancel();
    for (const task of turn.start) launch(task);

    if (!isOpen(turn.status)) {
      await Promise.all(endings());
      return turn.status;
    }
    if (running.size + reports.length > 0) await waitForNews(turn);
    else if (!(await host.waitForAnswers())) return turn.status;
  }
}
