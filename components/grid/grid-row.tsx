import { clsx } from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import { isMeasured } from "@/core/table-view";
import { CellValue } from "./cell-value";
import { ROW_HEIGHT } from "./geometry";
import { covers, type Place, rectangleOf, type Selection } from "./selection";
import type { Cells } from "./table-data";

const FOCUSED = "outline-2 -outline-offset-2 outline-line-strong group-focus-within/grid:outline-accent";

/** What all the rows of a grid share. */
export interface Frame {
  readonly id: string;
  readonly columns: readonly Column[];
  readonly inView: readonly (Column & { index: number })[];
  /** The width of the row numbers. */
  readonly gutter: number;
  readonly edges: readonly number[];
  readonly selection?: Selection;
}

/** Draws a cell in its own way; undefined leaves it as it is. `beside` gives the other cells of its row. */
export type CellPainter = (
  column: string,
  value: string | null,
  beside: (column: string) => string | null | undefined,
) => ReactNode | undefined;

export function cellId({ id }: Frame, { row, column }: Place): string {
  return `${id}-${row}-${column}`;
}

/** What places a cell or a heading, and marks it if it has the focus. */
export function cellProps(
  frame: Frame,
  place: Place,
): { id: string; "aria-colindex": number; className: string; style: CSSProperties } {
  const [start = 0, end = 0] = frame.edges.slice(place.column, place.column + 2);
  const focus = frame.selection?.focus;
  return {
    id: cellId(frame, place),
    "aria-colindex": place.column + 2,
    className: clsx(
      "absolute inset-y-0 border-r",
      focus?.row === place.row && focus.column === place.column && FOCUSED,
    ),
    style: { left: frame.gutter + start, width: end - start },
  };
}

interface GridRowProps {
  row: number;
  top: number;
  frame: Frame;
  cells: Cells;
  paint?: CellPainter;
  onPoint(place: Place, extend: boolean): void;
  onOpen?(how: "click" | "open"): void;
}

export function GridRow({ row, top, frame, cells, paint, onPoint, onOpen }: GridRowProps): ReactNode {
  const { columns, inView, gutter, edges, selection } = frame;
  const beside = (name: string): string | null | undefined =>
    cells.at({ row, column: columns.findIndex((column) => column.name === name) });
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      className="absolute border-b hover:bg-canvas"
      style={{ top, height: ROW_HEIGHT, width: gutter + (edges.at(-1) ?? 0) }}
    >
      <div
        role="rowheader"
        aria-colindex={1}
        className="sticky left-0 z-10 h-full border-r bg-surface px-2 text-right text-muted text-xs tabular-nums leading-[23px]"
        style={{ width: gutter }}
      >
        {(row + 1).toLocaleString("en-US")}
      </div>
      {inView.map(({ name, type, index }) => {
        const place = { row, column: index };
        const value = cells.at(place);
        const change = cells.change(place);
        const isSelected = selection !== undefined && covers(rectangleOf(selection), place);
        const { className, ...placed } = cellProps(frame, place);
        return (
          <div
            key={name}
            {...placed}
            role="gridcell"
            aria-selected={isSelected}
            title={change}
            className={clsx(
              className,
              "truncate px-2 leading-[23px] aria-selected:bg-accent-soft",
              change && "bg-good-soft shadow-[inset_2px_0_var(--color-good)]",
              isMeasured(type) && "tabular-nums",
              kindOf(type) === "number" && "text-right",
            )}
            onPointerDown={({ button, shiftKey }) => button === 0 && onPoint(place, shiftKey)}
            onPointerEnter={({ buttons, currentTarget }) =>
              buttons === 1 && currentTarget.closest("[role=grid]:active") && onPoint(place, true)
            }
            onClick={({ shiftKey, detail }) => shiftKey || onOpen?.(detail > 1 ? "open" : "click")}
          >
            {value === undefined ? (
              <span className="inline-block h-2 w-2/3 rounded-full bg-raised" />
            ) : (
              (paint?.(name, value, beside) ?? <CellValue value={value} />)
            )}
          </div>
        );
      })}
    </div>
  );
}
