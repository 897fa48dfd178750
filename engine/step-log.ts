import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LogLevel, LogLine } from "@/core/log";
import { readTextIfPresent, unlessDiskFull } from "./atomic";
import { digestText } from "./digest";
import type { Store } from "./store";

const PROGRESS_EVERY_MS = 250;

/** One step's log in one run: a JSON Lines file in the store, because a compute worker has no database. */
export class StepLog {
  private readonly file: string;
  private lastProgress = { at: 0, message: "" };

  constructor(store: Store, run: string, step: string) {
    this.file = join(store.folder("logs"), run, `${digestText(step).slice(0, 24)}.jsonl`);
  }

  /** Synchronous, so that lines keep their order and get out of a busy loop or a process that is about to die. */
  write(level: LogLevel, message: string, share?: number): void {
    const line: LogLine = { at: Date.now(), level, message, share };
    unlessDiskFull(() => {
      mkdirSync(dirname(this.file), { recursive: true });
      appendFileSync(this.file, `${JSON.stringify(line)}\n`);
    });
  }

  progress(message: string, share?: number): void {
    if (message === this.lastProgress.message && Date.now() - this.lastProgress.at < PROGRESS_EVERY_MS) return;
    this.lastProgress = { at: Date.now(), message };
    this.write("progress", message, share);
  }

  async read(): Promise<LogLine[]> {
    const lines = ((await readTextIfPresent(this.file)) ?? "").split("\n");
    return lines.flatMap((line) => {
      try {
        return [JSON.parse(line)];
      } catch {
        // The last line is empty or still being written, and a crash can cut any line short.
        return [];
      }
    });
  }
}
