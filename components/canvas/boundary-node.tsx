import type { Node, NodeProps } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { INLET, NEW_PORT } from "@/core/edits/links";
import { Ports } from "./ports";

export type BoundaryFlowNode = Node<{ ports: readonly string[] }, "boundary">;

/** Inside a subnetwork: its own inputs, or its own outputs. */
export const BoundaryNode = memo(function BoundaryNode({ id, data }: NodeProps<BoundaryFlowNode>): ReactNode {
  const ports = [
    ...data.ports.map((name) => ({ name })),
    { name: NEW_PORT, label: "new…", description: "Link to this to add a port.", optional: true },
  ];
  return (
    <div className="flex size-full flex-col rounded-lg border border-line-strong border-dashed bg-raised">
      <div className="px-2.5 py-1.5 font-medium text-muted text-xs">{id === INLET ? "Inputs" : "Outputs"}</div>
      <Ports id={id} side={id === INLET ? "out" : "in"} ports={ports} />
    </div>
  );
});
