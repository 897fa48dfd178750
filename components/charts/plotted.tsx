import * as Plot from "@observablehq/plot";
import { type ReactNode, useEffect, useRef } from "react";
import type { ChartReport } from "@/nodes/inspect/chart/report";
import { useSize } from "../ui/use-size";
import { seriesColour } from "./colours";

const CHARACTER_WIDTH = 6.5;

/** Draws a chart to fill its box. Plot is large, so load this module lazily. */
export function Plotted({ report }: { report: ChartReport }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  useEffect(() => {
    if (width > 0) box.current?.replaceChildren(draw(report, width, height));
  }, [report, width, height]);
  return (
    <>
      {report.seriesLabel !== null && (
        <ul aria-label={report.seriesLabel} className="flex flex-wrap gap-x-3 text-xs">
          {seriesOf(report).map((name, index) => (
            <li key={name} className="flex max-w-48 items-center gap-1">
              <span className="size-2.5 shrink-0 rounded-xs" style={{ background: seriesColour(index) }} />
              <span className="truncate">{name ?? "null"}</span>
            </li>
          ))}
        </ul>
      )}
      <div className="relative min-h-0 flex-1">
        <div
          ref={box}
          role="img"
          aria-label={`${report.kind} chart of ${report.yLabel} by ${report.xLabel}`}
          className="absolute inset-0 overflow-hidden"
        />
      </div>
    </>
  );
}

function seriesOf({ points }: ChartReport): (string | null)[] {
  return [...new Set(points.map(({ series }) => series))];
}

function draw(report: ChartReport, width: number, height: number): Element {
  const series = seriesOf(report);
  const { marks, x, marginBottom = 38 } = layoutOf(report, width);
  const plot = Plot.plot({
    width,
    height,
    marginLeft: 64,
    marginRight: 28,
    marginTop: 26,
    marginBottom,
    style: { fontFamily: "inherit", fontSize: "11px" },
    x: { label: report.xLabel, labelArrow: "none", ...x },
    y: { label: report.yLabel, labelArrow: "none", grid: true, nice: true },
    color: {
      label: report.seriesLabel,
      domain: series.map(String),
      range: series.map((_, index) => seriesColour(index)),
    },
    marks,
  });
  plot.style.setProperty("--plot-background", "var(--color-surface)");
  // The box has the label. Plot's own are on groups that have no role.
  for (const labelled of plot.querySelectorAll("[aria-label]")) labelled.removeAttribute("aria-label");
  return plot;
}

function layoutOf(report: ChartReport, width: number): Pick<Plot.PlotOptions, "marks" | "x" | "marginBottom"> {
  const colour =
    report.seriesLabel === null ? seriesColour(0) : ({ series }: { series: string | null }): string => String(series);
  const shared = { y: "y", tip: true };
  if (report.kind === "bar") {
    const domain = [...new Set(report.points.map(({ x }) => x))];
    const room = (width - 90) / domain.length;
    const slanted = domain.some((label) => label.length * CHARACTER_WIDTH > room);
    const tickFormat = (label: string): string => (slanted && label.length > 14 ? `${label.slice(0, 13)}…` : label);
    const ticks = domain.filter((_, index) => index % Math.ceil(16 / room) === 0);
    return {
      marks: [Plot.barY(report.points, { ...shared, x: "x", fill: colour }), Plot.ruleY([0])],
      x: { type: "band", domain, ticks, tickFormat, tickRotate: slanted ? -30 : 0 },
      marginBottom: slanted ? 72 : undefined,
    };
  }
  const x = { type: report.xScale === "time" ? "utc" : "linear" } as const;
  if (report.kind === "histogram") {
    return {
      x,
      marks: [
        Plot.rectY(report.points, { ...shared, x1: "x", x2: "end", fill: colour, insetRight: 1 }),
        Plot.ruleY([0]),
      ],
    };
  }
  if (report.kind === "scatter") {
    return {
      x: { ...x, nice: true },
      marks: [Plot.dot(report.points, { ...shared, x: "x", fill: colour, r: 2.5, fillOpacity: 0.65 })],
    };
  }
  const marker = report.points.length <= 100 && "dot";
  return { x, marks: [Plot.line(report.points, { ...shared, x: "x", stroke: colour, marker })] };
}
