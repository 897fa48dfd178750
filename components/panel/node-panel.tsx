import type { ReactNode } from "react";
import type { FlatNode } from "@/core/flatten";
import type { Digest } from "@/core/json";
import type { StepView } from "@/server/routers/canvas";
import { Empty } from "../ui/notice";

export interface NodePanelProps {
  projectId: string;
  /** The selected node or, for a subnetwork, the node behind its first output. */
  node: FlatNode;
  /** By step id. The node is missing from it while it, or a node before it, has a problem. */
  steps: Readonly<Record<string, StepView>>;
  /** Changes these settings of the node, as one edit. */
  onConfigure(changes: Record<string, unknown>): void;
  /** Pins the node to an earlier result, or unpins it. */
  onPin(result: Digest | undefined): void;
  /** Runs the pipeline up to this node. */
  onRun(): void;
}

/** Below the canvas: the selected node's data, profile, changes and log. */
export function NodePanel({ node }: NodePanelProps): ReactNode {
  return <Empty>{node.path}</Empty>;
}
