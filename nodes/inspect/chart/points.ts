import { isIntegerType, kindOf } from "@/core/column-kind";
import { columnNamed } from "@/core/column-problems";
import type { Table } from "@/core/table";
import { count } from "@/core/words";
import type { Database } from "@/engine/database";
import { isEmpty } from "@/engine/rows";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { measureSql } from "../../combine/measures/measure-sql";
import type { Chart } from "./spec";

/** The rows to draw, under the alias `given`. */
export interface Plot {
  readonly db: Database;
  readonly table: Table;
  readonly rows: Sql;
  readonly position: Sql;
  readonly series: Sql;
  readonly notes: string[];
}

type Of<Kind> = Extract<Chart, { kind: Kind }>;

const MOST_ON_A_LINE = 500;
const MOST_DOTS = 5000;
const DAY_MS = 86_400_000;

/** A column as labels: the `most` that rank highest by `weight` keep their own, and the rest share one. */
export async function labels(plot: Omit<Plot, "series">, column: string, most: number, weight: Sql): Promise<Sql> {
  const cell = ident("given", column);
  const label = sql`if(${isEmpty(cell)}, '(empty)', left(${cell}::varchar, 200))`;
  const top = await plot.db.rows<{ label: string; among: number }>(sql`
    select ${label} as label, (count(*) over ())::double as among from ${plot.rows}
    group by 1 order by ${weight} desc nulls last, 1 limit ${most}`);
  const others = (top[0]?.among ?? 0) - top.length;
  if (others === 0) return label;
  plot.notes.push(`"(other)" stands for ${count(others, "more value")} of "${column}".`);
  return sql`if(${label} in (${joined(top.map((row) => row.label))}), ${label}, '(other)')`;
}

/** A query for the columns `series`, `x` and `y`, and `end` for a histogram, in drawing order. */
export function pointsOf(chart: Chart, plot: Plot): Promise<Sql> {
  switch (chart.kind) {
    case "bar":
      return bars(chart, plot);
    case "line":
      return line(chart, plot);
    case "histogram":
      return histogram(chart, plot);
    case "scatter":
      return scatter(chart, plot);
  }
}

async function bars({ x, y, order, bars: most }: Of<"bar">, plot: Plot): Promise<Sql> {
  const height = sql`${measureSql(y, plot.table, plot.position)}::double`;
  const label = await labels(plot, x, most, sql`abs(${height})`);
  const rank = order === "height" ? sql`sum(y) over (partition by x) desc` : sql`min(least) over (partition by x)`;
  return sql`
    select series, x, if(isfinite(y), y, null) as y from (
      select ${plot.series} as series, ${label} as x, ${height} as y, min(${ident("given", x)}) as least
      from ${plot.rows} group by 1, 2
    ) order by x = '(other)', ${rank}, x, series`;
}

async function line({ x, y, period }: Of<"line">, plot: Plot): Promise<Sql> {
  const drawn = await drawable(plot, [x]);
  const cell = ident("given", x);
  const isFew = async (value: Sql): Promise<boolean> =>
    (await plot.db.number(sql`select count(distinct ${value}) from ${drawn}`)) <= MOST_ON_A_LINE;
  let place = cell;
  if (isTime(plot.table, x)) {
    const periods = ["auto", "hour", "day", "week", "month", "quarter", "year", "decade", "century"];
    for (const unit of periods.slice(periods.indexOf(period))) {
      place = unit === "auto" ? cell : sql`date_trunc(${unit}, ${cell})`;
      if (!(await isFew(place))) continue;
      if (unit !== period) plot.notes.push(`Dates are grouped by ${unit}.`);
      break;
    }
  } else if (!(await isFew(cell))) {
    const width = await binWidth(plot, x, drawn, MOST_ON_A_LINE);
    place = edge(binOf(cell, width), width);
    plot.notes.push(`"${x}" is grouped in steps of ${width}.`);
  }
  const height = sql`${measureSql(y, plot.table, plot.position)}::double`;
  return sql`
    select ${plot.series} as series, ${place} as x, if(isfinite(${height}), ${height}, null) as y
    from ${drawn} group by 1, 2 order by 1, 2`;
}

async function histogram({ x, bins }: Of<"histogram">, plot: Plot): Promise<Sql> {
  const drawn = await drawable(plot, [x]);
  const width = await binWidth(plot, x, drawn, bins);
  const shown = (value: Sql): Sql => (isTime(plot.table, x) ? sql`epoch_ms(${value}::bigint)` : value);
  return sql`
    select series, ${shown(edge(sql`bin`, width))} as x, ${shown(edge(sql`(bin + 1)`, width))} as "end", y from (
      select ${plot.series} as series, ${binOf(measured(plot.table, x), width)} as bin, count(*)::double as y
      from ${drawn} group by 1, 2
    ) order by 1, 2`;
}

async function scatter({ x, y }: Of<"scatter">, plot: Plot): Promise<Sql> {
  const drawn = await drawable(plot, [x, y]);
  const dots = await plot.db.number(sql`select count(*) from ${drawn}`);
  if (dots > MOST_DOTS)
    plot.notes.push(`A sample of ${count(MOST_DOTS, "row")} out of ${dots.toLocaleString("en-US")} is drawn.`);
  return sql`
    from (
      select ${plot.series} as series, ${ident("given", x)} as x, ${ident("given", y)}::double as y
      from ${drawn} order by ${keyFrom([sql`_source`, sql`_key`])} limit ${MOST_DOTS}
    ) order by all`;
}

export function isTime(table: Table, column: string): boolean {
  return kindOf(columnNamed(table, column).type) === "date";
}

function measured(table: Table, column: string): Sql {
  const cell = ident("given", column);
  return isTime(table, column) ? sql`epoch_ms(${cell})::double` : sql`${cell}::double`;
}

/** The rows that have a place on the axes, for a FROM clause. */
async function drawable({ db, table, rows, notes }: Plot, axes: readonly string[]): Promise<Sql> {
  const placed = joined(
    axes.map((name) => sql`isfinite(${measured(table, name)})`),
    " and ",
  );
  const missing = table.rows - (await db.number(sql`select count(*) from ${rows} where ${placed}`));
  if (missing > 0) notes.push(`Left out: ${count(missing, "row")} with no value to draw.`);
  return sql`${rows} where ${placed}`;
}

/** One, two or five times a power of ten; for dates that span weeks, that many days. */
async function binWidth({ db, table }: Plot, column: string, drawn: Sql, bins: number): Promise<number> {
  const value = measured(table, column);
  const span = await db.number(sql`select coalesce(max(${value}) - min(${value}), 0) from ${drawn}`);
  const { type } = columnNamed(table, column);
  const unit = type === "DATE" || (isTime(table, column) && span / bins > DAY_MS / 2) ? DAY_MS : 1;
  const isWhole = isIntegerType(type) || isTime(table, column);
  const least = Math.max(span / bins / unit, isWhole ? 1 : 0) || 1;
  const steps = [1, 2, 5, 10].map((step) => Number(`${step}e${Math.floor(Math.log10(least))}`));
  return unit * (steps.find((step) => step >= least) ?? least);
}

/** Rounded first, because 0.3 / 0.1 is just under 3 in floating point. */
function binOf(value: Sql, width: number): Sql {
  return sql`floor(round(${value} / ${width}::double, 9))`;
}

function edge(bin: Sql, width: number): Sql {
  return sql`round(${bin} * ${width}::double, ${Math.max(0, -Math.floor(Math.log10(width)))})`;
}
