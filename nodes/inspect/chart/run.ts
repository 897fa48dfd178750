import { numbered } from "@/engine/rows";
import { defineRunner } from "@/engine/runner";
import { type Sql, sql } from "@/engine/sql";
import { runUserSql } from "@/engine/user-sql";
import { measureName } from "../../combine/measures/settings";
import { isTime, labels, pointsOf } from "./points";
import type { ChartReport } from "./report";
import { type Chart, chartNode } from "./spec";

const MOST_SERIES = 10;

export const runner = defineRunner(chartNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const { chart } = settings;
    const { rows, position } = numbered(context, inputs.table);
    const plot = { db, table: inputs.table, rows: sql`${rows} as given`, position, notes: [] };
    const series = settings.series
      ? await labels(plot, settings.series, MOST_SERIES, sql`count(*)`)
      : sql`null::varchar`;
    const points = await runUserSql(db, "The chart", async () =>
      tables.write(await pointsOf(chart, { ...plot, series }), { name: id }),
    );

    const xScale = isTime(inputs.table, chart.x) ? "time" : "number";
    const place = (value: Sql): Sql => (xScale === "time" ? sql`epoch_ms(${value})::double` : sql`${value}::double`);
    const x = chart.kind === "bar" ? sql`x` : place(sql`x`);
    const end = chart.kind === "histogram" ? sql`, ${place(sql`"end"`)} as "end"` : sql``;
    const report: ChartReport = {
      kind: chart.kind,
      xScale,
      points: await db.rows<never>(sql`select ${x} as x, y, series ${end} from ${tables.from(points)}`),
      title: settings.title ?? `${heightLabel(chart)} by ${chart.x}`,
      xLabel: chart.x,
      yLabel: heightLabel(chart),
      seriesLabel: settings.series ?? null,
      notes: plot.notes,
    };
    return { outputs: { points }, report };
  },
});

function heightLabel(chart: Chart): string {
  if (chart.kind === "histogram") return "count";
  return chart.kind === "scatter" ? chart.y : measureName(chart.y);
}
