import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { installedFile } from "@/engine/installation";

const RESTART_DELAY_MS = 500;
const SLOWEST_RESTART_MS = 15_000;

interface Part {
  /** What messages call it. */
  readonly title: string;
  /** Its entry point in `dist`. */
  readonly program: string;
  readonly args?: readonly string[];
}

/** One of a command's processes, started again whenever it dies. It leads a process group, which ends with it. */
export class Supervised {
  private child?: ChildProcess;
  private stopping = false;

  constructor(
    private readonly part: Part,
    private readonly environment: Record<string, string>,
  ) {}

  /** Resolves when the part is ready, and rejects if it ends before that. */
  async start(): Promise<void> {
    if (this.stopping) return;
    const child = fork(installedFile(`dist/${this.part.program}.js`), this.part.args ?? [], {
      env: { ...process.env, ...this.environment },
      // Standard output carries the studio's address and nothing else.
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      detached: true,
    });
    this.child = child;
    const exited = once(child, "exit").then(() => endGroup(child));
    if (!(await Promise.race([once(child, "message"), exited])))
      throw new Error(`The ${this.part.title} could not start.`);
    exited.then(() => this.restart());
  }

  async stop(): Promise<void> {
    this.stopping = true;
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    if (child.connected) child.disconnect();
    await once(child, "exit");
  }

  private async restart(): Promise<void> {
    for (let delay = RESTART_DELAY_MS; !this.stopping; delay = Math.min(2 * delay, SLOWEST_RESTART_MS)) {
      console.error(`The ${this.part.title} stopped. Starting it again.`);
      await sleep(delay);
      if (
        await this.start().then(
          () => true,
          () => false,
        )
      )
        return;
    }
  }
}

function endGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing was left in it.
  }
}
