import { DISK_FULL } from "./errors";

// How a node's failure is worded when it is the machine's doing, and not that of the data or the settings.

export const NO_WORKER = "No worker could finish this node";
export const PLUG_IN_CHANGED = "A plug-in has changed since Sluice was started. Start it again.";
export const RESULT_REMOVED = "A result that this node needs has been removed from the workspace's store.";
export const PROCESS_ENDED = "The process that ran this node ended unexpectedly";
export const NEEDS_MEMORY = "This node needs more than its";
export const TIMED_OUT = "was stopped after";
export const CANCELLED = "It was cancelled.";

/** The failure says nothing about the node that met it. */
export function isOutage(failure: string): boolean {
  return [DISK_FULL, NO_WORKER, PLUG_IN_CHANGED, RESULT_REMOVED].some((words) => failure.includes(words));
}

/** The node may ask too much of this machine, and yet succeed on another, or the next time. */
export function mayNotRecur(failure: string): boolean {
  return [PROCESS_ENDED, NEEDS_MEMORY, TIMED_OUT, CANCELLED].some((words) => failure.includes(words));
}
