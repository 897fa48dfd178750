/** A `start` line opens each attempt. Of the `progress` lines, only the latest is worth showing. */
export type LogLevel = "start" | "progress" | "info" | "warning" | "error";

export interface LogLine {
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly level: LogLevel;
  readonly message: string;
  /** How much of the work that `message` names is done, from 0 to 1. */
  readonly share?: number;
}
