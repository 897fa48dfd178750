import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { installedFile } from "@/engine/installation";
import { alone, type Crew, type TaskInput, type TaskName, type TaskOutput } from "./crew";

/** Below this many records, starting threads and warming them up costs more than they save. */
const WORTH_THREADS = 30_000;
const MOST_THREADS = 16;

/** Lends a thread for each core, or only the caller's own for a small job. */
export async function withCrew<T>(records: number, use: (crew: Crew) => Promise<T>): Promise<T> {
  const size = Math.min(availableParallelism(), MOST_THREADS);
  if (records < WORTH_THREADS || size === 1) return use(alone);
  const workers = Array.from({ length: size }, () => new Worker(installedFile("dist/resolve.thread.js")));
  const idle = [...workers];
  // A thread that cannot start says so before anyone waits for it.
  const broken = Promise.race(workers.map((worker) => once(worker, "error"))).then(([error]) => Promise.reject(error));
  const limit = pLimit(size);

  async function dispatch<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const worker = idle.pop();
    if (!worker) throw new Error("A matching thread has failed.");
    worker.postMessage({ name, input });
    const [output] = await once(worker, "message");
    idle.push(worker);
    return output;
  }

  try {
    return await Promise.race([broken, use({ run: (name, input) => limit(() => dispatch(name, input)) })]);
  } finally {
    limit.clearQueue();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
