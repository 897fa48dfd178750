import { codeOf, DISK_FULL, isDiskFull, messageOf, PassingFault, UserError } from "@/core/errors";
import { NEEDS_MEMORY, RESULT_REMOVED } from "@/core/mishaps";
import { memoryLimitMb } from "../memory-limit";
import type { Store } from "../store";

const PASSING_CODES = new Set(["EAGAIN", "EBUSY", "EMFILE", "ENFILE", "ECONNRESET", "ETIMEDOUT", "ESTALE"]);

export function isPassing(error: unknown): boolean {
  return error instanceof PassingFault || PASSING_CODES.has(codeOf(error) ?? "");
}

/** An error can quote a cell of any length, and has to fit in a workflow's history. */
const LONGEST_MESSAGE = 2000;

/** An error in words for the person who ran the node. */
export function explain(error: unknown, store: Store): string {
  const sentence = inWords(error, store);
  return sentence.length > LONGEST_MESSAGE ? `${sentence.slice(0, LONGEST_MESSAGE)}…` : sentence;
}

function inWords(error: unknown, store: Store): string {
  const message = messageOf(error);
  if (error instanceof UserError) return message;
  if (isDiskFull(error)) return DISK_FULL;
  if (/ENOENT|No files found/.test(message) && message.includes(store.folder("artifacts"))) {
    return `${RESULT_REMOVED} Run again, or force the nodes before it.`;
  }
  if (message.startsWith("Out of Memory Error")) {
    return `${NEEDS_MEMORY} ${memoryLimitMb()} MB of memory. Give it fewer rows, or raise SLUICE_MEMORY_MB.`;
  }
  // DuckDB ends its messages by quoting the statement, which is mostly ours and not the user's.
  const [cause = ""] = message.replaceAll(store.root, "workspace").split(/\n+LINE \d+:/);
  return cause
    .trim()
    .replace(/\s*\n\s*/g, " ")
    .replace(/(?<![.?!])$/, ".");
}
