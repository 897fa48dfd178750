import { messageOf } from "@/core/errors";
import type { Job } from "@/core/job";
import { type JoinedWorker, ROLL_CALL_MS, Roster } from "@/engine/fleet/roster";
import type { Store } from "@/engine/store";
import { repeat } from "../repeat";
import type { JobRunner } from "./run-job";

const CHECK_EVERY_MS = 10_000;

/** A worker's entry in the roster: what it is doing, and what it has done. */
export class Presence {
  private readonly since = new Date().toISOString();
  private readonly jobs = new Set<JoinedWorker["jobs"][number]>();
  private readonly tally = { done: 0, failed: 0, busySeconds: 0 };
  private fault: string | null = null;

  /** A worker that starts again under the same `id` takes its own place. */
  constructor(
    private readonly store: Store,
    private readonly id: string,
    private readonly who: Pick<JoinedWorker, "name" | "release" | "isStudio" | "slots">,
  ) {}

  counting(runJob: JobRunner): JobRunner {
    return async (digest, signal) => {
      const { project, run, step } = await this.store.getJson<Job>(digest);
      const job = { project, run, node: step.id };
      const started = performance.now();
      this.jobs.add(job);
      try {
        const outcome = await runJob(digest, signal);
        this.tally[outcome.status === "failed" ? "failed" : "done"]++;
        return outcome;
      } finally {
        this.jobs.delete(job);
        this.tally.busySeconds += (performance.now() - started) / 1000;
      }
    };
  }

  /** Stays in the roster until the function that it gives is called. `check` throws while no work can reach the worker. */
  async announce(check: () => Promise<void>): Promise<() => Promise<void>> {
    const roster = new Roster(this.store);
    const gone = new AbortController();
    let answered = Promise.resolve();
    const answer = (): Promise<void> => {
      const { who, since, jobs, tally, fault } = this;
      const worker = { ...who, ...tally, since, fault, jobs: [...jobs], residentBytes: process.memoryUsage.rss() };
      answered = roster.answer(this.id, worker);
      return answered;
    };
    repeat(ROLL_CALL_MS, gone.signal, answer);
    repeat(CHECK_EVERY_MS, gone.signal, async () => {
      this.fault = await check().then(() => null, messageOf);
    });
    await Promise.allSettled([answered]);
    return async () => {
      gone.abort();
      await Promise.allSettled([answered]);
      await roster.leave(this.id);
    };
  }
}
