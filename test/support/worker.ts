import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { descendantsOf } from "./processes";
import { SLUICE, until } from "./studio";

export interface WorkerOptions {
  args?: string[];
  env?: Record<string, string>;
  /** A command that runs the worker, such as `taskset -c 0`. */
  through?: string[];
  program?: string;
}

/** The built `sluice worker`, on a studio's store. */
export class TestWorker {
  readonly process: ChildProcess;
  readonly exited: Promise<number | null>;
  stderr = "";

  constructor(store: string, { args = [], env, through = [], program = SLUICE }: WorkerOptions = {}) {
    const [command = "", ...rest] = [...through, process.execPath, program, "worker", "--store", store, ...args];
    this.process = spawn(command, rest, {
      env: { ...process.env, TEMPORAL_ADDRESS: "", ...env },
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.process.stderr?.on("data", (chunk) => {
      this.stderr += chunk;
    });
    this.exited = once(this.process, "close").then(([status]) => status);
  }

  /** Waits until it has joined. */
  static async start(store: string, options?: WorkerOptions) {
    const worker = new TestWorker(store, options);
    await until(() => worker.stderr.includes("has joined") || worker.process.exitCode !== null, "the worker to join");
    if (worker.process.exitCode !== null) throw new Error(`The worker did not start: ${worker.stderr}`);
    return worker;
  }

  descendants() {
    return descendantsOf(this.process.pid);
  }

  async stop() {
    this.process.kill("SIGINT");
    await this.exited;
  }

  /** As if its machine had lost power: nothing is handed back. */
  async kill() {
    const parts = this.descendants().filter(({ parent }) => parent === this.process.pid);
    this.process.kill("SIGSTOP");
    // Each leads a process group, which holds its job processes.
    for (const { pid } of parts) process.kill(-pid, "SIGKILL");
    this.process.kill("SIGKILL");
    await this.exited;
  }
}
