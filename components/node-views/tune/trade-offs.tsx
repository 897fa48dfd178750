import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import type { TuneReport } from "@/nodes/wrangle/self-tune/report";
import { Select } from "../../ui/input";
import { type Axis, axesOf, formatFigure, measureNames } from "./figures";

const [WIDTH, HEIGHT] = [300, 170];
const FRAME = { left: 46, right: WIDTH - 18, top: 16, bottom: HEIGHT - 22 };

interface Point {
  readonly x: number;
  readonly y: number;
  /** The candidates that stand there, the best first. */
  readonly numbers: number[];
}

/** The candidates that saw every row, on two measures. A line joins those that no other beats on both. */
export function TradeOffs({ report }: { report: TuneReport }): ReactNode {
  const axes = axesOf(report);
  const measures = measureNames(report).length;
  const [chosen, setChosen] = useState(measures >= 2 ? { x: 1, y: 2 } : { x: measures + 1, y: 0 });
  const [x, y] = [axes[chosen.x], axes[chosen.y]];
  if (!x || !y) return null;
  const points = pointsOf(report, x, y);
  const [across, up] = [
    scaleOf(
      points.map((point) => point.x),
      FRAME.left + 10,
      FRAME.right,
    ),
    scaleOf(
      points.map((point) => point.y),
      FRAME.bottom - 10,
      FRAME.top,
    ),
  ];
  const beats = (a: Point, b: Point): boolean => a !== b && x.sense * (a.x - b.x) >= 0 && y.sense * (a.y - b.y) >= 0;
  const front = points.filter((point) => !points.some((other) => beats(other, point))).sort((a, b) => a.x - b.x);
  const picker = (side: "x" | "y", label: string): ReactNode => (
    <Select
      aria-label={label}
      className="flex-1"
      value={chosen[side]}
      onChange={(event) => setChosen({ ...chosen, [side]: Number(event.target.value) })}
    >
      {axes.map(({ name }, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </Select>
  );
  return (
    <section aria-label="Trade-offs" className="flex w-80 shrink-0 flex-col gap-1 border-l p-2">
      <div className="flex items-center gap-1.5 text-muted">
        {picker("y", "Upwards")} by {picker("x", "Across")}
      </div>
      <svg
        role="img"
        aria-label={`${y.name} by ${x.name}`}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        className="max-h-64 min-h-0 flex-1 fill-muted text-[10px]"
      >
        <path
          d={`M${FRAME.left} ${FRAME.top}V${FRAME.bottom}H${FRAME.right}`}
          className="fill-none stroke-line-strong"
        />
        {across.ends.map((end) => (
          <text key={end} x={across.at(end)} y={FRAME.bottom + 13} textAnchor="middle">
            {formatFigure(end)}
          </text>
        ))}
        {up.ends.map((end) => (
          <text key={end} x={FRAME.left - 5} y={up.at(end) + 3} textAnchor="end">
            {formatFigure(end)}
          </text>
        ))}
        <polyline
          points={front.map((point) => `${across.at(point.x)},${up.at(point.y)}`).join(" ")}
          className="fill-none stroke-accent/50"
        />
        {points.map((point) => {
          const flows = point.numbers.includes(report.chosen ?? 0);
          return (
            <g key={point.numbers[0]} transform={`translate(${across.at(point.x)} ${up.at(point.y)})`}>
              <title>{`Candidate ${point.numbers.join(", ")}: ${formatFigure(point.y)} by ${formatFigure(point.x)}`}</title>
              <circle
                r={flows ? 5.5 : 4}
                className={clsx(flows ? "fill-good" : front.includes(point) ? "fill-accent" : "fill-line-strong")}
              />
              {(flows || points.length <= 20) && (
                <text y={-7} textAnchor="middle">
                  {flows ? report.chosen : point.numbers[0]}
                  {point.numbers.length > 1 && "+"}
                </text>
              )}
            </g>
          );
        })}
      </svg>
    </section>
  );
}

function pointsOf({ candidates }: TuneReport, across: Axis, up: Axis): Point[] {
  const points = new Map<string, Point>();
  for (const candidate of candidates.filter(({ share }) => share === 1)) {
    const [x, y] = [across.of(candidate), up.of(candidate)];
    if (x === undefined || y === undefined) continue;
    const numbers = [...(points.get(`${x} ${y}`)?.numbers ?? []), candidate.number];
    points.set(`${x} ${y}`, { x, y, numbers });
  }
  return [...points.values()];
}

function scaleOf(values: readonly number[], start: number, end: number): { ends: number[]; at(value: number): number } {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return {
    ends: values.length > 0 ? [...new Set([least, most])] : [],
    at: (value) => start + (end - start) * (most > least ? (value - least) / (most - least) : 0.5),
  };
}
