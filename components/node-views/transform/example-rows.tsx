import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { api, type Outputs } from "../../api";
import { CellValue } from "../../grid/cell-value";
import { HEADER_HEIGHT, ROW_HEIGHT } from "../../grid/geometry";
import { IMMUTABLE } from "../../grid/table-data";
import { useViewport } from "../../grid/use-viewport";
import { Badge } from "../../ui/badge";
import type { LessonInput, Teacher } from "./lesson";
import { WantedInput } from "./wanted-input";

type PreviewRow = Outputs["transform"]["rows"]["rows"][number];

/** Rows are fetched three pages at a time, from the page before the one in view. */
const PAGE = 50;

interface ExampleRowsProps {
  lesson: LessonInput;
  teacher: Teacher;
  total: number;
  heading: string;
  /** Whether there is a program yet. */
  isTaught: boolean;
}

/** Every row of the table, with what the program makes of it. */
export function ExampleRows({ lesson, teacher, total, heading, isTaught }: ExampleRowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, scale, extent, onScroll } = useViewport(scroller, total);
  const offset = PAGE * Math.max(0, Math.floor(top / ROW_HEIGHT / PAGE) - 1);
  const { data, isPlaceholderData } = useQuery({
    ...api.transform.rows.queryOptions({ ...lesson, offset, limit: 3 * PAGE }, IMMUTABLE),
    placeholderData: keepPreviousData,
  });
  const first = data?.offset ?? 0;
  return (
    <div
      ref={scroller}
      onScroll={onScroll}
      className="min-w-0 flex-1 scroll-pt-16 overflow-auto [overflow-anchor:none]"
    >
      <table
        aria-label="Rows and their wanted values"
        aria-busy={isPlaceholderData}
        aria-rowcount={total + 1}
        className="block overflow-clip"
        style={{ height: HEADER_HEIGHT + extent }}
      >
        <thead className="sticky top-0 z-10 block border-b bg-surface" style={{ height: HEADER_HEIGHT }}>
          <tr className="flex h-full text-left *:truncate *:px-2 *:pt-1.5 *:font-medium">
            <th scope="col" className="w-18 shrink-0 border-r">
              <span className="sr-only">Row</span>
            </th>
            {teacher.columns.map((column, place) => (
              <th key={place} scope="col" className="min-w-0 flex-1 border-r">
                {column}
              </th>
            ))}
            <th scope="col" className="min-w-0 flex-1">
              {heading}
              <span className="mt-1 block truncate font-normal text-muted text-xs">
                Type a wanted value, then Enter.
              </span>
            </th>
          </tr>
        </thead>
        <tbody className="block" style={{ transform: `translateY(${first * ROW_HEIGHT - top + top / scale}px)` }}>
          {data?.rows.map((row, index) => (
            <Row key={first + index} {...row} position={first + index + 1} teacher={teacher} isTaught={isTaught} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function moveByArrows(event: KeyboardEvent<HTMLInputElement>): void {
  const row = event.currentTarget.closest("tr");
  const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("input")?.focus();
}

function Row({
  inputs,
  output,
  isDoubtful,
  position,
  teacher,
  isTaught,
}: PreviewRow & { position: number; teacher: Teacher; isTaught: boolean }): ReactNode {
  const isExample = teacher.wantedFor(inputs) !== undefined;
  const isMissed = isTaught && output === null && inputs.some(Boolean);
  return (
    <tr aria-rowindex={position + 1} className="flex border-b leading-[23px]" style={{ height: ROW_HEIGHT }}>
      <th
        scope="row"
        className="w-18 shrink-0 border-r px-2 text-right font-normal text-muted text-xs tabular-nums leading-[23px]"
      >
        {position.toLocaleString("en-US")}
      </th>
      {inputs.map((cell, place) => (
        <td key={place} title={cell} className="min-w-0 flex-1 truncate border-r px-2">
          <CellValue value={cell || null} />
        </td>
      ))}
      <td className={clsx("flex min-w-0 flex-1 items-center gap-1 px-2", isExample && "bg-accent-soft")}>
        <WantedInput
          {...{ teacher, inputs, output }}
          placeholder={isMissed ? "does not apply" : undefined}
          className="-ml-2 h-full min-w-0 flex-1 px-2 -outline-offset-2"
          onKeyDown={moveByArrows}
        />
        {isExample ? <Badge tone="accent">example</Badge> : isDoubtful && <Badge tone="warn">unsure</Badge>}
      </td>
    </tr>
  );
}
