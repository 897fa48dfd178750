import { clsx } from "clsx";
import { ArrowDown, ArrowUp, Braces, Calendar, Clock, Funnel, Hash, ToggleLeft, Type } from "lucide-react";
import { Popover } from "radix-ui";
import { type ComponentProps, type PointerEvent, type ReactNode, useRef } from "react";
import { kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import type { TableView } from "@/core/table-view";
import type { ColumnProfile } from "@/server/results/profile";
import { Histogram } from "../charts/histogram";
import { formatType } from "../format";
import { ColumnMenu } from "./column-menu";

const compact = new Intl.NumberFormat("en-US", { notation: "compact" });

export function TypeIcon({ type }: { type: string }): ReactNode {
  const Icon = { text: Type, number: Hash, date: Calendar, time: Clock, boolean: ToggleLeft, other: Braces }[
    kindOf(type)
  ];
  return <Icon size={12} aria-hidden className="shrink-0 text-muted" />;
}

/** Ascending, then descending, then as stored. */
function nextSort(view: TableView, column: string): TableView {
  if (view.sort?.column !== column) return { ...view, sort: { column, descending: false } };
  return { ...view, sort: view.sort.descending ? undefined : { column, descending: true } };
}

interface ColumnHeadingProps extends Pick<ComponentProps<"div">, "id" | "style" | "className" | "aria-colindex"> {
  column: Column;
  profile?: ColumnProfile;
  width: number;
  view: TableView;
  menuOpen: boolean;
  onView(view: TableView): void;
  onMenu(open: boolean): void;
  /** Called when the menu has gone, to take the keyboard back. */
  onMenuGone(): void;
  /** Without a width, the column is fitted to its cells. */
  onWidth(width?: number): void;
}

export function ColumnHeading(props: ColumnHeadingProps): ReactNode {
  const { column, profile, width, view, menuOpen, onView, onMenu, onMenuGone, onWidth, className, ...cell } = props;
  const sort = view.sort?.column === column.name ? view.sort : undefined;
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  const isFiltering = view.filters.some((filter) => filter.column === column.name);
  return (
    <div
      role="columnheader"
      aria-label={column.name}
      aria-sort={sort && (sort.descending ? "descending" : "ascending")}
      className={clsx("flex flex-col", className)}
      {...cell}
    >
      <button
        type="button"
        tabIndex={-1}
        title={`${column.name} (${formatType(column.type)})`}
        aria-label={`Sort by ${column.name}`}
        className="flex h-6.5 shrink-0 items-center gap-1.5 px-2 font-medium hover:bg-raised"
        onClick={() => onView(nextSort(view, column.name))}
      >
        <TypeIcon type={column.type} />
        <span className="truncate">{column.name}</span>
        {sort && <Arrow size={13} aria-hidden className="shrink-0 text-accent" />}
        {isFiltering && <Funnel size={11} aria-hidden className="shrink-0 fill-current text-accent" />}
      </button>
      <Popover.Root open={menuOpen} onOpenChange={onMenu}>
        <Popover.Trigger
          tabIndex={-1}
          aria-label={`Filter ${column.name}`}
          className="flex flex-1 items-end gap-1.5 overflow-hidden px-2 pb-1 hover:bg-raised"
        >
          {profile && <Histogram profile={profile} className="h-6 min-w-0 max-w-40 flex-1" />}
          {profile && (
            <span
              title={`${profile.nulls.toLocaleString("en-US")} null`}
              className={clsx(
                "ml-auto whitespace-nowrap text-[11px] leading-3",
                profile.nulls > 0 ? "text-warn" : "text-muted",
              )}
            >
              {compact.format(profile.nulls)} null
            </span>
          )}
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            aria-label={`Sort and filter ${column.name}`}
            side="top"
            align="start"
            sideOffset={30}
            collisionPadding={8}
            className="z-50 max-h-(--radix-popover-content-available-height) w-84 overflow-auto rounded-md border bg-surface p-3 shadow-lg"
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              onMenuGone();
            }}
          >
            <ColumnMenu
              column={column}
              profile={profile}
              view={view}
              onView={(next) => {
                onMenu(false);
                onView(next);
              }}
            />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <ResizeHandle width={width} onWidth={onWidth} />
    </div>
  );
}

/** For the mouse. The keyboard has Shift with the arrows, on a heading. */
function ResizeHandle({ width, onWidth }: Pick<ColumnHeadingProps, "width" | "onWidth">): ReactNode {
  const leftEdge = useRef(0);
  function grab(event: PointerEvent): void {
    leftEdge.current = event.clientX - width;
    event.currentTarget.setPointerCapture(event.pointerId);
  }
  return (
    <div
      aria-hidden
      className="absolute inset-y-0 -right-px w-1.5 cursor-col-resize touch-none hover:bg-accent"
      onPointerDown={grab}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) onWidth(event.clientX - leftEdge.current);
      }}
      onDoubleClick={() => onWidth()}
    />
  );
}
