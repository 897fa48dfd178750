import { type ChildProcess, fork } from "node:child_process";
import pLimit, { type LimitFunction } from "p-limit";
import type { JobOutcome } from "@/core/job";
import type { Digest } from "@/core/json";
import { PROCESS_ENDED } from "@/core/mishaps";
import { installedFile } from "@/engine/installation";
import { JOBS_AT_ONCE, memoryLimitMb } from "@/engine/memory-limit";
import type { Workspace } from "@/engine/workspace";
import type { JobOrder, JobReply } from "./protocol";

const ABORT_GRACE_MS = 700;
/** A process that holds more than this after a job is ended, which gives the memory back. */
const MOST_IDLE_BYTES = 250 * 2 ** 20;

/** Does jobs in child processes, so that one that crashes or runs out of memory fails alone, and can always be stopped. */
export class ProcessPool {
  private readonly limit: LimitFunction;
  private readonly all = new Set<ChildProcess>();
  private readonly idle = new Set<ChildProcess>();

  /** The plug-ins are those that `root` names. On a worker, the store lies elsewhere. */
  constructor(
    private readonly workspace: Pick<Workspace, "root" | "store">,
    jobsAtOnce = JOBS_AT_ONCE,
  ) {
    this.limit = pLimit(jobsAtOnce);
  }

  /** Starts a process ahead of need. */
  warmUp(): void {
    this.idle.add(this.spawn());
  }

  run(job: Digest, signal: AbortSignal): Promise<JobOutcome> {
    return this.limit(async () => {
      signal.throwIfAborted();
      const [child = this.spawn()] = this.idle;
      this.idle.delete(child);
      const reply = await exchange(child, { kind: "run", job }, signal);
      if (reply && reply.residentBytes < MOST_IDLE_BYTES) this.idle.add(child);
      else child.kill("SIGKILL");
      if (reply?.outcome) return reply.outcome;
      signal.throwIfAborted();
      return { status: "failed", error: crashMessage(child) };
    });
  }

  close(): void {
    for (const child of this.all) child.kill("SIGKILL");
  }

  private spawn(): ChildProcess {
    const { store, root } = this.workspace;
    const memoryMb = memoryLimitMb(this.limit.concurrency);
    const child = fork(installedFile("dist/job-process.js"), [store.root, root], {
      execArgv: [`--max-old-space-size=${memoryMb}`],
      // Each running query holds one of libuv's threads.
      env: { ...process.env, UV_THREADPOOL_SIZE: "16", SLUICE_MEMORY_MB: String(memoryMb) },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.all.add(child);
    const forget = (): void => {
      this.all.delete(child);
      this.idle.delete(child);
    };
    return child.on("exit", forget).on("error", forget);
  }
}

/** Sends an order and waits for the reply. Undefined if the process ends first. */
function exchange(child: ChildProcess, order: JobOrder, signal: AbortSignal): Promise<JobReply | undefined> {
  return new Promise((resolve) => {
    let deadline: NodeJS.Timeout | undefined;
    const abort = (): void => {
      child.send({ kind: "abort" } satisfies JobOrder);
      deadline = setTimeout(() => child.kill("SIGKILL"), ABORT_GRACE_MS);
    };
    const end = (reply?: JobReply): void => {
      clearTimeout(deadline);
      signal.removeEventListener("abort", abort);
      child.off("message", end).off("exit", died).off("error", died);
      resolve(reply);
    };
    const died = (): void => end();
    signal.addEventListener("abort", abort);
    child.on("message", end).on("exit", died).on("error", died).send(order);
  });
}

function crashMessage({ signalCode, exitCode }: ChildProcess): string {
  const cause = signalCode ?? `exit status ${exitCode}`;
  const isMemory = signalCode === "SIGKILL" || signalCode === "SIGABRT";
  const advice = isMemory ? " It probably ran out of memory: give it fewer rows, or change SLUICE_MEMORY_MB." : "";
  return `${PROCESS_ENDED} (${cause}).${advice}`;
}
