import { expect, test } from "vitest";
import type { ChartReport } from "@/nodes/inspect/chart/report";
import { Lab } from "../../support/lab";

async function draw(query: string, chart: object, series?: string): Promise<ChartReport> {
  const lab = new Lab();
  const table = (await lab.run("sql", { settings: { query } })).table();
  return (await lab.run("chart", { inputs: { table }, settings: { chart, series } })).report as never;
}

test("gives the smaller bars one bar, measured over their rows", async () => {
  const query = "from (values ('a', 9), ('b', 1), ('b', 1), ('c', 4), (null, 20)) as t(x, y)";
  const { points, notes } = await draw(query, { kind: "bar", x: "x", y: { function: "mean", column: "y" }, bars: 2 });
  expect(points.map(({ x, y }) => [x, y])).toEqual([
    ["(empty)", 20],
    ["a", 9],
    ["(other)", 2],
  ]);
  expect(notes).toEqual(['"(other)" stands for 2 more values of "x".']);
});

test("puts each value in a bin with round edges", async () => {
  const query = "select unnest([0.1, 0.3, 0.35, 0.9, null, 'inf'::double]) as x";
  const { points, notes } = await draw(query, { kind: "histogram", x: "x", bins: 10 });
  expect(points).toMatchObject([
    { x: 0.1, end: 0.2, y: 1 },
    { x: 0.3, end: 0.4, y: 2 },
    { x: 0.9, end: 1, y: 1 },
  ]);
  expect(notes).toEqual([expect.stringContaining("2 rows")]);
});

const MANY = "select date '2020-01-01' + (range % 2000)::int as day, range as n, range % 50 as kind from range(20000)";

test.each([
  [{ kind: "line", x: "day" }, "time"],
  [{ kind: "line", x: "n" }, "number"],
  [{ kind: "histogram", x: "day" }, "time"],
])("stays bounded and counts every row: %j", async (chart, xScale) => {
  const report = await draw(MANY, chart, "kind");
  expect(report).toMatchObject({ xScale });
  expect(report.points.length).toBeLessThanOrEqual(11 * 501);
  expect(new Set(report.points.map(({ series }) => series)).size).toBe(11);
  expect(report.points.reduce((sum, { y }) => sum + (y ?? 0), 0)).toBe(20000);
});

test("groups dates as asked, and samples a scatter plot", async () => {
  expect((await draw(MANY, { kind: "line", x: "day", period: "year" })).points[0]).toEqual({
    x: Date.UTC(2020, 0),
    y: 3660,
    series: null,
  });
  expect((await draw(MANY, { kind: "scatter", x: "day", y: "n" })).points).toHaveLength(5000);
});
