import { z } from "zod";
import { kindOf } from "@/core/column-kind";
import { columnNamed, kindProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import type { Problem } from "@/core/problem";
import { columnOf } from "@/core/settings";
import type { TableShape } from "@/core/table";
import { COUNT_OF_ROWS, isNumberMeasure, measure, measureProblems } from "../../combine/measures/settings";

const x = columnOf("table").meta({ title: "Along the bottom" });
const y = measure.default(COUNT_OF_ROWS).meta({ title: "Height" });

const chart = z.discriminatedUnion("kind", [
  z
    .strictObject({
      kind: z.literal("bar"),
      x: x.meta({ title: "A bar for each" }),
      y,
      order: z
        .enum(["height", "label"])
        .default("height")
        .meta({ title: "Order", labels: { height: "Tallest first", label: "By label" } }),
      bars: z
        .int()
        .min(1)
        .max(200)
        .default(30)
        .meta({ title: "Most bars", description: "The rest share one bar.", advanced: true }),
    })
    .meta({ title: "Bar" }),
  z
    .strictObject({
      kind: z.literal("line"),
      x,
      y,
      period: z
        .enum(["auto", "hour", "day", "week", "month", "quarter", "year"])
        .default("auto")
        .meta({
          title: "Group dates by",
          labels: {
            auto: "As needed",
            hour: "Hour",
            day: "Day",
            week: "Week",
            month: "Month",
            quarter: "Quarter",
            year: "Year",
          },
        }),
    })
    .meta({ title: "Line" }),
  z
    .strictObject({
      kind: z.literal("histogram"),
      x,
      bins: z
        .int()
        .min(2)
        .max(200)
        .default(30)
        .meta({ title: "Bins", description: "About this many, with round edges." }),
    })
    .meta({ title: "Histogram" }),
  z.strictObject({ kind: z.literal("scatter"), x, y: x.meta({ title: "Up the side" }) }).meta({ title: "Scatter" }),
]);

export type Chart = z.output<typeof chart>;

export const chartNode = defineNode({
  type: "chart",
  title: "Chart",
  family: "inspect",
  summary: "Draws a bar chart, line chart, histogram or scatter plot.",
  details: `Bars, lines and histograms are worked out from all the rows. A scatter plot shows a fixed sample of 5,000. The ten
largest series are drawn, and the rest share one. A note under the chart says what was grouped or left out.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The rows to draw." } },
  outputs: { points: { kind: "table", description: "The points that are drawn." } },
  settings: z.strictObject({
    chart: chart.meta({ title: "Chart" }),
    series: columnOf("table").optional().meta({ title: "Colour by" }),
    title: z.string().optional().meta({ title: "Title" }),
  }),
  columns: ({ table }, { chart: given }) => ({
    outputs: { points: ["series", "x", ...(given.kind === "histogram" ? ["end"] : []), "y"].map((name) => ({ name })) },
    problems: [...axisProblems(table, given), ...heightProblems(table, given)],
  }),
});

function axisProblems(table: TableShape, given: Chart): Problem[] {
  const isDate = kindOf(columnNamed(table, given.x).type ?? "") === "date";
  return given.kind === "bar" || isDate ? [] : kindProblems(table, given.x, "number", ["chart", "x"]);
}

function heightProblems(table: TableShape, given: Chart): Problem[] {
  const setting = ["chart", "y"];
  if (given.kind === "histogram") return [];
  if (given.kind === "scatter") return kindProblems(table, given.y, "number", setting);
  if (given.y.function.startsWith("list"))
    return [{ setting, message: "A list has no height. Choose another function." }];
  return isNumberMeasure(given.y) || !given.y.column
    ? measureProblems(table, given.y, setting)
    : kindProblems(table, given.y.column, "number", setting);
}
