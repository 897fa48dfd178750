import type { Pipeline } from "../pipeline";
import type { Scope } from "./level";

const MOST_STEPS = 500;

/** The document on the other side of a gesture, and the level where that gesture was made. */
export type Snapshot = { readonly pipeline: Pipeline; readonly scope: Scope };

/** Edits share all that they do not change, so a snapshot costs about as much as a diff would. */
export interface History {
  readonly past: readonly Snapshot[];
  readonly present: Pipeline;
  readonly future: readonly Snapshot[];
  /** Names the last edit, if more of its kind should join it in one step, as keystrokes in one field do. */
  readonly gesture?: string;
}

export function startHistory(present: Pipeline): History {
  return { past: [], present, future: [] };
}

export function record(history: History, present: Pipeline, scope: Scope, gesture?: string): History {
  const continues = gesture !== undefined && gesture === history.gesture;
  const past = continues ? history.past : [...history.past, { pipeline: history.present, scope }].slice(-MOST_STEPS);
  return { past, present, future: [], gesture };
}

export function undo(history: History): History {
  const last = history.past.at(-1);
  if (!last) return history;
  const future = [...history.future, { ...last, pipeline: history.present }];
  return { past: history.past.slice(0, -1), present: last.pipeline, future };
}

export function redo(history: History): History {
  const { past, present, future } = undo({ ...history, past: history.future, future: history.past });
  return { past: future, present, future: past };
}
