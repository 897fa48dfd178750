import { BaseEdge, type Edge, type EdgeProps, getBezierPath } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { Connection } from "@/core/edits/links";
import { count } from "@/core/words";
import { outputAt } from "../editor/glance";
import { useEditorState } from "../editor/session";

export type LinkFlowEdge = Edge<{ link: Connection }, "link">;

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** Exact while that is short. */
export function briefly(amount: number): string {
  return amount < 10_000 ? amount.toLocaleString("en-US") : compact.format(amount);
}

/** A link, with the number of rows that last went along it. It is dashed until that number is fresh. */
export const LinkEdge = memo(function LinkEdge({ id, data, selected, ...ends }: EdgeProps<LinkFlowEdge>): ReactNode {
  const output = useEditorState(useShallow((state) => data && outputAt(state, data.link.from)));
  const isHovered = useEditorState((state) => state.hoveredLink === id);
  const [path, x, y] = getBezierPath(ends);
  const style = {
    stroke: selected || isHovered ? "var(--color-accent)" : undefined,
    strokeWidth: `calc(var(--link-width, 1.5px) * ${isHovered ? 2.5 : selected ? 1.7 : 1})`,
    strokeDasharray: output?.fresh ? undefined : "5 4",
  };
  return (
    <>
      <BaseEdge path={path} style={style} interactionWidth={28} />
      {output && (
        <text
          x={x}
          y={y - 5}
          textAnchor="middle"
          className={`stroke-4 stroke-canvas text-xs tabular-nums [paint-order:stroke] ${output.fresh ? "fill-ink" : "fill-muted"}`}
        >
          <title>{count(output.rows, "row") + (output.tables > 1 ? ` in ${count(output.tables, "table")}` : "")}</title>
          {briefly(output.rows)}
        </text>
      )}
    </>
  );
});
