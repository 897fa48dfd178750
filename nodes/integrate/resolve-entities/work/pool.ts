import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { installedFile } from "@/engine/installation";
import { alone, type Crew, type TaskInput, type TaskName, type TaskOutput } from "./crew";

const MOST_THREADS = 16;

/** A thread for each core. */
class Threads {
  private readonly workers: readonly Worker[];
  private readonly idle: Worker[];
  private readonly limit: LimitFunction;
  /** A thread can fail before anyone waits for it. */
  private fault: Error | undefined;

  constructor(size: number) {
    this.workers = Array.from({ length: size }, () =>
      new Worker(installedFile("dist/resolve.thread.js")).on("error", (error) => {
        this.fault ??= error;
      }),
    );
    this.idle = [...this.workers];
    this.limit = pLimit(size);
  }

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    return this.limit(async () => {
      const worker = this.idle.pop();
      if (this.fault || !worker) throw this.fault ?? new Error("A matching thread has failed.");
      worker.postMessage({ name, input });
      const [output] = await once(worker, "message");
      this.idle.push(worker);
      return output;
    });
  }

  async end(): Promise<void> {
    this.limit.clearQueue();
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}

/** Lends a crew that works on the caller's thread until it is mustered. */
export async function withCrew<T>(use: (crew: Crew) => Promise<T>): Promise<T> {
  const size = Math.min(availableParallelism(), MOST_THREADS);
  let threads: Threads | undefined;
  try {
    return await use({
      run: (name, input) => (threads ?? alone).run(name, input),
      muster() {
        if (size > 1) threads ??= new Threads(size);
      },
    });
  } finally {
    await threads?.end();
  }
}
