import { idForType } from "@/core/edits/nodes";
import type { Wire } from "@/core/flat-node";
import type { PortValue } from "@/core/gather";
import type { Graph } from "@/core/pipeline";
import type { Table } from "@/core/table";

/** An output that suggestions can build on. */
export type Feed = Wire & PortValue<Table>;

/** One thing to add to a pipeline. */
export interface Suggestion {
  /** The type of node that it is about. */
  readonly type: string;
  readonly reasons: readonly string[];
  /** Its links name the feeds as `$0`, `$1` and so on. */
  readonly graph: Graph;
  /** Whether it goes between the first feed and what that feeds. Otherwise it starts a branch. */
  readonly inline: boolean;
}

/** What one node would mend in a table. */
export interface Symptom {
  readonly type: string;
  readonly reasons: readonly string[];
  /** The columns concerned. None for the rows as a whole. */
  readonly columns: readonly string[];
  readonly config?: Record<string, unknown>;
}

/** A graph of one node. */
export function single(
  type: string,
  inputs: Record<string, string | string[]>,
  config?: Record<string, unknown>,
): Graph {
  return { nodes: [{ id: idForType(type), type, inputs, ...(config && { config }) }] };
}

const LONGEST_SHOWN = 40;

export function quoted(value: string): string {
  const letters = [...value];
  return `"${letters.length > LONGEST_SHOWN ? `${letters.slice(0, LONGEST_SHOWN).join("")}…` : value}"`;
}

/** Never 0% for some, nor 100% for less than all. */
export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (share < 1) return `${Number(share.toPrecision(1))}%`;
  return `${part < whole ? Math.min(99, Math.round(share)) : 100}%`;
}
