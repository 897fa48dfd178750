import type { Node, NodeProps } from "@xyflow/react";
import { clsx } from "clsx";
import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import { memo, type ReactNode, useEffect, useState } from "react";
import { useShallow } from "zustand/shallow";
import { givesTables, inputPort } from "@/core/edits/links";
import type { PipelineNode } from "@/core/pipeline";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import { type Glance, glanceAt, type NodeState, outputAt } from "../editor/glance";
import { describeNode } from "../editor/node-choices";
import { useEditorState, useSession } from "../editor/session";
import { insideOf, pathOf } from "../editor/state";
import { formatSeconds } from "../format";
import { FOOT_HEIGHT, HEAD_HEIGHT, shownPorts } from "./geometry";
import { briefly } from "./link-edge";
import { Ports } from "./ports";
import { StateLabel } from "./state-label";

export type StepFlowNode = Node<{ node: PipelineNode }, "step">;

const BORDERS: Partial<Record<NodeState, string>> = {
  running: "border-accent",
  waiting: "border-warn",
  problem: "border-bad",
  failed: "border-bad",
  bypassed: "border-dashed border-line-strong",
};

const TINTS: Partial<Record<NodeState, string>> = {
  running: "[--tint:var(--color-accent-soft)]",
  pinned: "[--tint:var(--color-accent-soft)]",
  waiting: "[--tint:var(--color-warn-soft)]",
  problem: "[--tint:var(--color-bad-soft)]",
  failed: "[--tint:var(--color-bad-soft)]",
  volatile: "[--tint:var(--color-good-soft)]",
  fresh: "[--tint:var(--color-good-soft)]",
};

/** A node's state comes from the editor's store and not through its props, so React Flow's own objects never change for it. */
export const StepNode = memo(
  function StepNode({ data: { node }, selected }: NodeProps<StepFlowNode>): ReactNode {
    const glance = useEditorState(useShallow((state) => glanceAt(state, node, pathOf(state, node.id))));
    const { title, icon: Icon } = describeNode(node);
    const { inputs, outputs } = shownPorts(node);
    const ins = inputs.map((name) => {
      const port = inputPort(node, name, catalog);
      return { name, ...port, many: port?.kind === "tables" };
    });
    const outs = outputs.map((name) => ({
      name,
      description: catalog.get(node.type)?.outputs[name]?.description,
      many: givesTables(node, name, catalog),
    }));
    return (
      <div
        data-name={node.id}
        className={clsx(
          "step-card flex size-full flex-col rounded-lg border",
          node.bypass ? "bg-canvas" : "bg-surface",
          BORDERS[glance.state] ?? "border-line-strong",
          TINTS[glance.state],
          insideOf(node) && "shadow-[5px_5px_0_-1px_var(--color-surface),5px_5px_0_0_var(--color-line-strong)]",
          selected && "outline-2 outline-accent outline-offset-1",
        )}
      >
        <div style={{ height: HEAD_HEIGHT }} className="shrink-0 px-2.5 pt-1.5">
          <div className="flex items-center gap-1.5">
            <Icon size={16} aria-hidden className="shrink-0 text-accent" />
            <span
              title={node.id}
              className={clsx(
                "truncate font-semibold text-[16px] leading-5.5",
                node.bypass && "text-muted line-through",
              )}
            >
              {node.id}
            </span>
          </div>
          <div className="flex justify-between gap-1.5 text-muted text-xs">
            <span className="truncate">{title}</span>
            <span className="shrink-0 tabular-nums">
              {glance.seconds !== undefined && formatSeconds(glance.seconds)}
            </span>
          </div>
        </div>
        <div className="flex flex-1 gap-2">
          <Ports id={node.id} side="in" ports={ins} />
          <Ports id={node.id} side="out" ports={outs} />
        </div>
        <div
          title={glance.why}
          style={{ height: FOOT_HEIGHT - 4 }}
          className="relative flex shrink-0 items-center gap-1.5 rounded-b-[7px] border-t bg-(--tint) px-2"
        >
          <StateLabel glance={glance} />
          {Boolean(glance.warnings) && (
            <span role="img" aria-label={count(glance.warnings ?? 0, "warning")} className="flex text-warn">
              <TriangleAlert size={13} aria-hidden />
            </span>
          )}
          <span className="flex-1 truncate text-right text-muted text-xs tabular-nums">
            <Figures glance={glance} id={node.id} port={outputs[0] ?? ""} />
          </span>
          {glance.share !== undefined && (
            <span
              style={{ width: `${100 * glance.share}%` }}
              className="absolute -top-px left-0 h-0.5 bg-accent transition-[width]"
            />
          )}
        </div>
      </div>
    );
  },
  // Its position is among its props, and changes on every frame of a drag.
  (before, after) => before.data.node === after.data.node && before.selected === after.selected,
);

function Figures({ glance, id, port }: { glance: Glance; id: string; port: string }): ReactNode {
  const { projectId } = useSession().editor;
  const rows = useEditorState((state) => outputAt(state, { node: id, port })?.rows);
  if (glance.state === "waiting") {
    return (
      <Link href={`/inbox?project=${projectId}`} className="nodrag font-medium text-warn underline">
        {glance.questions ? `Answer ${glance.questions}` : "Answer"}
      </Link>
    );
  }
  if (glance.startedAt) return <Stopwatch since={glance.startedAt} />;
  if (glance.state === "stale" || glance.state === "volatile") return glance.cause;
  if (glance.seconds === undefined || rows === undefined) return null;
  return `${briefly(rows)} ${rows === 1 ? "row" : "rows"}`;
}

function Stopwatch({ since }: { since: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return formatSeconds(Math.max(0, now - Date.parse(since)) / 1000);
}
