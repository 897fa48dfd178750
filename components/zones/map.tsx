import { clsx } from "clsx";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import type { Lake } from "./lake";
import { CardFace, faceOf } from "./map-card";
import { CARD_HEIGHT, type Flow, LANES, layOut, type Placed } from "./map-layout";

/** Across, the drawing is measured in hundredths of its width. */
const CARD_WIDTH = 16;
const LANE_PITCH = (100 - CARD_WIDTH) / (LANES.length - 1);
/** A flow back to a pipeline runs this far below the middle of its cards, clear of those that go forward. */
const RETURN_DROP = 14;

const HINTS = [
  "Add a source to receive files.",
  "Files that pass their checks stay here.",
  "Use Read raw zone in a project.",
  "End a pipeline with a Zone node.",
  "Give each reader a token.",
];

const STROKES = { plain: "stroke-line-strong", behind: "stroke-warn", refused: "stroke-bad" } as const;

export function LakeMap({ lake }: { lake: Lake }): ReactNode {
  const { cards, flows, height } = useMemo(() => layOut(lake), [lake]);
  const [pointed, point] = useState<string>();
  const touches = ({ from, to }: Flow): boolean => from.id === pointed || to.id === pointed;
  return (
    <section aria-label="Flow between the zones" className="rounded-lg border bg-surface px-4 pt-3 pb-4">
      <div className="relative mt-7" style={{ height }}>
        <svg
          aria-hidden
          viewBox={`0 0 100 ${height}`}
          preserveAspectRatio="none"
          className="absolute size-full fill-none"
        >
          {flows.map((flow) => (
            <path
              key={`${flow.from.id} ${flow.to.id}`}
              d={curve(flow)}
              vectorEffect="non-scaling-stroke"
              strokeWidth={touches(flow) ? 2.5 : 1.5}
              strokeDasharray={flow.to.lane < flow.from.lane ? "3 3" : undefined}
              className={touches(flow) && flow.state === "plain" ? "stroke-accent" : STROKES[flow.state]}
            />
          ))}
        </svg>
        {LANES.map((title, lane) => {
          const own = cards.filter((card) => card.lane === lane);
          return (
            <div
              key={title}
              className="absolute h-full"
              style={{ left: `${lane * LANE_PITCH}%`, width: `${CARD_WIDTH}%` }}
            >
              <h2 className="absolute -top-7 font-semibold">{title}</h2>
              {own.length === 0 && (
                <p
                  style={{ height: CARD_HEIGHT }}
                  className="flex items-center rounded-md border border-dashed px-2.5 text-muted text-xs"
                >
                  {HINTS[lane]}
                </p>
              )}
              <ul aria-label={title}>
                {own.map((card) => (
                  <MapCard key={card.id} card={card} flows={flows} onPoint={point} />
                ))}
              </ul>
            </div>
          );
        })}
      </div>
      {flows.some(({ from, to }) => to.lane < from.lane) && (
        <p className="mt-3 text-muted text-xs">A dashed line leads from a zone back to a pipeline that reads it.</p>
      )}
    </section>
  );
}

function MapCard({
  card,
  flows,
  onPoint,
}: {
  card: Placed;
  flows: readonly Flow[];
  onPoint(id?: string): void;
}): ReactNode {
  const face = faceOf(card.thing);
  const feeds = flows.filter(({ from }) => from.id === card.id).map(({ to }) => faceOf(to.thing).title);
  const shape = "relative flex h-full flex-col justify-center rounded-md border bg-canvas px-2.5";
  const content = (
    <>
      <CardFace face={face} />
      {feeds.length > 0 && <span className="sr-only">Flows to {feeds.join(", ")}.</span>}
    </>
  );
  return (
    <li
      className="absolute w-full"
      style={{ top: card.top, height: CARD_HEIGHT }}
      onPointerEnter={() => onPoint(card.id)}
      onPointerLeave={() => onPoint()}
      onFocus={() => onPoint(card.id)}
      onBlur={() => onPoint()}
    >
      {face.href ? (
        <Link href={face.href} prefetch={false} className={clsx(shape, "hover:border-accent")}>
          {content}
        </Link>
      ) : (
        <div className={shape}>{content}</div>
      )}
    </li>
  );
}

function curve({ from, to }: Flow): string {
  const [left, right] = from.lane < to.lane ? [from, to] : [to, from];
  const middle = CARD_HEIGHT / 2 + (left === from ? 0 : RETURN_DROP);
  const [start, end] = [left.lane * LANE_PITCH + CARD_WIDTH, right.lane * LANE_PITCH];
  const half = (start + end) / 2;
  return `M${start},${left.top + middle} C${half},${left.top + middle} ${half},${right.top + middle} ${end},${right.top + middle}`;
}
