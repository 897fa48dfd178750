import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import type { Column } from "@/core/table";
import { isFiltered, type TableView } from "@/core/table-view";
import type { TableAddress } from "@/server/results/find";
import { Notice } from "../ui/notice";
import { ColumnHeading } from "./column-heading";
import { copyCells } from "./copy";
import { edgesOf, HEADER_HEIGHT, ROW_HEIGHT, range, revealing } from "./geometry";
import { type CellPainter, cellId, cellProps, type Frame, GridRow } from "./grid-row";
import { afterKey, covers, HEADER, type Place, pointedAt, rectangleOf, type Selection } from "./selection";
import { useCells, useProfiles } from "./table-data";
import { useViewport } from "./use-viewport";
import { useWidths } from "./use-widths";

const RESIZE_STEP = 24;

/** A cell of the stored table, whatever the view. */
export interface StoredCell {
  readonly position: number;
  readonly column: string;
}

interface GridProps {
  address: TableAddress;
  label: string;
  columns: readonly Column[];
  /** How many rows the view has; undefined until that is known. */
  total: number | undefined;
  view: TableView;
  paint?: CellPainter;
  onView(view: TableView): void;
  /** Called with the cell that has the focus. */
  onCell?(cell: StoredCell): void;
  onOpen?(how: "click" | "open" | "close"): void;
}

/** A table of any size. Only the cells in view exist, and only those near it are fetched. */
export function Grid({ address, label, columns, total, view, paint, onView, onCell, onOpen }: GridProps): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = total ?? 0;
  const viewport = useViewport(scroller, rows);
  const { widths, hasFitted, fitNew, resize } = useWidths(columns);
  const [chosen, setSelection] = useState<Selection>();
  const [menu, setMenu] = useState<string>();

  // The table can shrink under a selection.
  const fits = ({ row, column }: Place): boolean => row < rows && column < columns.length;
  const selection = chosen && fits(chosen.anchor) && fits(chosen.focus) ? chosen : undefined;
  const gutter = Math.max(40, rows.toLocaleString("en-US").length * 7 + 18);
  const edges = edgesOf(widths);
  const visible = {
    offset: Math.floor(viewport.top / ROW_HEIGHT),
    limit: Math.ceil(viewport.height / ROW_HEIGHT) + 1,
    firstColumn: Math.max(0, edges.findLastIndex((edge) => edge <= viewport.left) - 1),
    endColumn: Math.min(columns.length, edges.findLastIndex((edge) => edge < viewport.left + viewport.width) + 2),
  };
  const inView = columns.map((column, index) => ({ ...column, index })).slice(visible.firstColumn, visible.endColumn);
  const cells = useCells(address, view, visible, rows);
  const profiles = useProfiles(address, visible, hasFitted);
  fitNew(inView, cells);

  function select(next: Selection): void {
    const { row, column } = next.focus;
    setSelection(next);
    viewport.scrollTo(
      row === HEADER
        ? viewport.top
        : revealing(viewport.top, viewport.height, row * ROW_HEIGHT, (row + 1) * ROW_HEIGHT),
      revealing(viewport.left, viewport.width - gutter, edges[column] ?? 0, edges[column + 1] ?? 0),
    );
  }

  function selectFirstInView(): void {
    const column = Math.max(
      0,
      edges.findIndex((edge) => edge >= viewport.left),
    );
    const start = { row: Math.min(Math.ceil(viewport.top / ROW_HEIGHT), rows - 1), column };
    select({ anchor: start, focus: start });
  }

  // The pane of an open cell narrows the grid, and must not cover that cell.
  useEffect(() => {
    if (selection) select(selection);
  }, [viewport.width]);

  // Another view has other rows, so it starts at the top.
  useEffect(() => {
    viewport.scrollTo(0);
    setSelection((old) => (old?.focus.row === HEADER ? old : undefined));
  }, [view]);

  const focus = selection?.focus;
  const focusedName = focus && columns[focus.column]?.name;
  const focusedPosition = focus && cells.position(focus.row);
  useEffect(() => {
    if (focusedName !== undefined && focusedPosition !== undefined)
      onCell?.({ position: focusedPosition, column: focusedName });
  }, [focusedName, focusedPosition, onCell]);

  /** Says whether the key meant something here. */
  function press({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    if (!selection || focusedName === undefined) {
      if (key.startsWith("Arrow")) selectFirstInView();
      return key.startsWith("Arrow");
    }
    const far = ctrlKey || metaKey;
    const onHeading = selection.focus.row === HEADER;
    const size = { rows, columns: columns.length, pageRows: Math.max(1, visible.limit - 2) };
    const moved = afterKey(selection, { key, far, extend: shiftKey }, size);
    if (onHeading && shiftKey && (key === "ArrowLeft" || key === "ArrowRight")) {
      resize(focusedName, (widths[selection.focus.column] ?? 0) + (key === "ArrowLeft" ? -RESIZE_STEP : RESIZE_STEP));
    } else if (moved) select(moved);
    else if (key === "Enter" && onHeading) setMenu(focusedName);
    else if (key === "Enter" || key === "Escape") onOpen?.(key === "Enter" ? "open" : "close");
    else if (far && key === "c" && !onHeading) void copyCells(address, view, rectangleOf(selection));
    else if (far && key === "a" && rows > 0) {
      setSelection({ anchor: { row: rows - 1, column: columns.length - 1 }, focus: { row: 0, column: 0 } });
    } else return false;
    return true;
  }

  const isDrawn = focus && covers(visible, focus.row === HEADER ? { ...focus, row: visible.offset } : focus);

  const frame: Frame = { id, columns, inView, gutter, edges, selection };

  return (
    <div className="relative flex min-h-0 min-w-0 flex-1">
      <div
        ref={scroller}
        role="grid"
        aria-label={label}
        aria-readonly
        aria-multiselectable
        aria-busy={cells.loading}
        aria-rowcount={rows + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={isDrawn ? cellId(frame, focus) : undefined}
        tabIndex={0}
        className="group/grid absolute inset-0 cursor-default select-none overflow-auto outline-none [overflow-anchor:none]"
        onScroll={viewport.onScroll}
        onFocus={({ target, currentTarget }) => {
          if (target === currentTarget && target.matches(":focus-visible") && !selection) selectFirstInView();
        }}
        onKeyDown={(event) => {
          if (!event.currentTarget.contains(event.target as Node) || !press(event)) return;
          event.preventDefault();
          event.stopPropagation();
        }}
      >
        <div
          className="min-w-full"
          style={{ width: gutter + (edges.at(-1) ?? 0), height: HEADER_HEIGHT + viewport.extent }}
        >
          <div
            className="sticky top-0 overflow-y-clip"
            style={{ height: HEADER_HEIGHT + Math.min(viewport.height, viewport.extent) }}
          >
            <div
              role="row"
              aria-rowindex={1}
              className="relative z-20 border-line-strong border-b bg-surface"
              style={{ height: HEADER_HEIGHT }}
            >
              <div
                role="columnheader"
                aria-colindex={1}
                className="sticky left-0 z-10 h-full border-r bg-surface"
                style={{ width: gutter }}
              >
                <span className="sr-only">Row</span>
              </div>
              {inView.map(({ index, ...column }) => (
                <ColumnHeading
                  key={column.name}
                  {...cellProps(frame, { row: HEADER, column: index })}
                  column={column}
                  profile={profiles.get(column.name)}
                  width={widths[index] ?? 0}
                  view={view}
                  menuOpen={menu === column.name}
                  onView={onView}
                  onMenu={(open) => setMenu((old) => (open ? column.name : old === column.name ? undefined : old))}
                  onMenuGone={() => document.activeElement === document.body && scroller.current?.focus()}
                  onWidth={(next) => resize(column.name, next)}
                />
              ))}
            </div>
            {range(visible.offset, Math.min(rows, visible.offset + visible.limit)).map((row) => (
              <GridRow
                key={row}
                row={row}
                top={HEADER_HEIGHT + row * ROW_HEIGHT - viewport.top}
                frame={frame}
                cells={cells}
                paint={paint}
                onPoint={(place, extend) => setSelection(pointedAt(selection, place, extend))}
                onOpen={onOpen}
              />
            ))}
          </div>
        </div>
      </div>
      {(cells.error || rows === 0) && (
        <div
          className="pointer-events-none absolute inset-x-0 z-20 flex justify-center p-6 text-muted"
          style={{ top: HEADER_HEIGHT }}
        >
          {cells.error ? (
            <Notice tone="bad">{cells.error}</Notice>
          ) : total === undefined ? (
            "Looking…"
          ) : isFiltered(view) ? (
            "No row matches."
          ) : (
            "This table has no rows."
          )}
        </div>
      )}
    </div>
  );
}
