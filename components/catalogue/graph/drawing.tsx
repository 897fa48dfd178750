import { clsx } from "clsx";
import { Maximize, Minus, Plus } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { LinkKind } from "@/server/catalogue/joins";
import type { Outputs } from "../../api";
import { IconButton } from "../../ui/button";
import { LABEL_HEIGHT, type Label, type Point, uncrowded } from "./layout";
import { useCamera } from "./use-camera";

const MOST_LABELS = 80;
/** With more lines than this in view, they are drawn faint and without arrows. */
const CROWD = 300;
const REACH = 14;
const PAN = 80;

export const LINE_STYLES = {
  "foreign-key": { title: "Foreign keys", className: "stroke-accent", dashes: undefined },
  overlap: { title: "Overlaps", className: "stroke-muted", dashes: "4 4" },
  possible: { title: "Possible", className: "stroke-warn", dashes: "8 4" },
  rejected: { title: "Rejected", className: "stroke-bad", dashes: "1 4" },
} as const satisfies Record<LinkKind, object>;

export type Link = Outputs["catalogue"]["joins"][number];

interface DrawingProps {
  points: ReadonlyMap<string, Point>;
  joins: readonly Link[];
  picked: string;
  onPick(table: string): void;
}

/**
 * Tables as dots and joins as lines. Each kind of mark is one SVG path, and only as many names are shown as have room,
 * so the page holds as few elements for thousands of tables as for fifty.
 */
export function Drawing({ points, joins, picked, onPick }: DrawingProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { transform, width, height, ...camera } = useCamera(frame, points);
  const [hovered, setHovered] = useState<string>();
  const byImportance = useMemo(() => importance([...points.keys()], joins, picked), [points, joins, picked]);

  const { lines, inView, labels } = useMemo(() => {
    const places = new Map(
      [...points].map(([table, { x, y }]) => [table, { x: transform.applyX(x), y: transform.applyY(y) }]),
    );
    const isInView = ({ x, y }: Point): boolean => x >= 0 && x <= width && y >= 0 && y <= height;
    const lines = joins.flatMap((join) => {
      const [from, to] = [places.get(join.table), places.get(join.referencedTable)];
      return from && to && from !== to && (isInView(from) || isInView(to)) ? { join, from, to } : [];
    });
    const inView = byImportance.flatMap((table) => {
      const place = places.get(table);
      return place && isInView(place) ? { table, ...place, width: Math.min(200, 18 + 7 * table.length) } : [];
    });
    return { lines, inView, labels: uncrowded(inView, MOST_LABELS) };
  }, [points, joins, byImportance, transform, width, height]);

  const isCrowded = lines.length > CROWD;
  const isLit = ({ join }: Line): boolean =>
    [join.table, join.referencedTable].some((end) => end === picked || end === hovered);
  const lit = lines.filter(isLit);
  const extra = inView.filter(({ table }) => table === hovered && !labels.some((label) => label.table === table));

  function tableAt({ clientX, clientY, currentTarget }: MouseEvent): string | undefined {
    const { left, top } = currentTarget.getBoundingClientRect();
    const distance = ({ x, y }: Point): number => Math.hypot(x + left - clientX, y + top - clientY);
    return inView.filter((dot) => distance(dot) < REACH).sort((a, b) => distance(a) - distance(b))[0]?.table;
  }
  function steer(event: KeyboardEvent): void {
    const [x, y] =
      { ArrowLeft: [PAN, 0], ArrowRight: [-PAN, 0], ArrowUp: [0, PAN], ArrowDown: [0, -PAN] }[event.key] ?? [];
    if (x !== undefined && y !== undefined) camera.panBy(x, y);
  }

  return (
    <figure aria-label="Join graph" className="relative min-w-0 flex-1" onKeyDown={steer}>
      <div ref={frame} className="absolute inset-0 cursor-grab overflow-clip">
        <svg
          aria-hidden
          className={clsx("size-full fill-none", hovered && "cursor-pointer")}
          strokeLinecap="round"
          onMouseMove={(event) => setHovered(tableAt(event))}
          onClick={(event) => onPick(tableAt(event) ?? "")}
        >
          <g opacity={isCrowded ? 0.18 : lit.length > 0 ? 0.5 : 0.8}>
            <Lines lines={lines} hasArrows={!isCrowded} width={1} />
          </g>
          <Lines lines={lit} hasArrows width={2} />
          <path
            className="stroke-muted"
            strokeWidth={isCrowded ? 4 : 8}
            d={inView.map(({ x, y }) => `M${x} ${y}h0`).join("")}
          />
        </svg>
        {[...labels, ...extra].map((label) => (
          <Name key={label.table} {...label} isPicked={label.table === picked} onPick={onPick} onHover={setHovered} />
        ))}
      </div>
      <div className="absolute bottom-3 left-3 flex flex-col rounded-md border bg-surface">
        <IconButton label="Zoom in" icon={Plus} onClick={() => camera.zoomBy(1.5)} />
        <IconButton label="Zoom out" icon={Minus} onClick={() => camera.zoomBy(1 / 1.5)} />
        <IconButton label="Show all" icon={Maximize} onClick={camera.showAll} />
      </div>
    </figure>
  );
}

/** The picked table, then those joined to it, then the rest by their number of joins. */
function importance(tables: readonly string[], joins: readonly Link[], picked: string): string[] {
  const weights = new Map<string, number>();
  for (const { table, referencedTable: other } of joins) {
    const weight = table === picked || other === picked ? joins.length : 1;
    for (const end of [table, other]) weights.set(end, (weights.get(end) ?? 0) + weight);
  }
  weights.set(picked, Number.MAX_SAFE_INTEGER);
  return [...tables].sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
}

interface Line {
  readonly join: Link;
  readonly from: Point;
  readonly to: Point;
}

function Lines({ lines, hasArrows, width }: { lines: readonly Line[]; hasArrows: boolean; width: number }): ReactNode {
  return Object.entries(LINE_STYLES).map(([kind, { className, dashes }]) => {
    const strokes = lines
      .filter(({ join }) => join.kind === kind)
      .map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}${hasArrows && !dashes ? arrow(from, to) : ""}`);
    return <path key={kind} className={className} strokeWidth={width} strokeDasharray={dashes} d={strokes.join("")} />;
  });
}

/** A chevron halfway along, pointing at the key. */
function arrow(from: Point, to: Point): string {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const barb = (turn: number): string => `${x - 8 * Math.cos(angle + turn)} ${y - 8 * Math.sin(angle + turn)}`;
  return `M${barb(0.5)}L${x} ${y}L${barb(-0.5)}`;
}

interface NameProps extends Label {
  isPicked: boolean;
  onPick(table: string): void;
  onHover(table: string | undefined): void;
}

function Name({ table, x, y, isPicked, onPick, onHover }: NameProps): ReactNode {
  return (
    <button
      type="button"
      title={table}
      aria-pressed={isPicked}
      className="-translate-1/2 absolute max-w-50 truncate rounded-md border border-line-strong bg-surface px-2 font-medium text-xs hover:border-accent aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent"
      style={{ left: x, top: y, height: LABEL_HEIGHT }}
      onClick={() => onPick(table)}
      onMouseEnter={() => onHover(table)}
      onMouseLeave={() => onHover(undefined)}
    >
      {table}
    </button>
  );
}
