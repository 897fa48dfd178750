import type { ColumnFigures } from "@/core/column-figures";
import { isIntegerType, kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import { isMeasured } from "@/core/table-view";
import type { Database } from "./database";
import { cellText } from "./formats/export";
import { ident, type Sql, sql } from "./sql";

const BINS = 20;
export const COMMONEST = 12;
export const LONGEST_VALUE = 500;

/**
 * A sum of doubles depends on their order, and so on the number of cores. These are summed as whole numbers, in steps of
 * 2⁻⁶¹ of the largest, which cannot overflow either.
 */
const MEAN = sql`(
  with finite as (select value::double as x, rows::hugeint as rows from tally where isfinite(value::double))
  select sum((x / unit * pow(2, 61))::bigint * rows)::double / sum(rows) / pow(2, 61) * any_value(unit)
  from finite, (select pow(2, least(1023, floor(log2(greatest(max(abs(x)), 1e-300))))) as unit from finite))`;

/** Exact figures. The column is read once, into the table `tally (value, rows)`, which the caller may go on to query. */
export async function countColumn(db: Database, relation: Sql, rows: number, column: Column): Promise<ColumnFigures> {
  const asText = !isMeasured(column.type);
  await db.run(sql`
    create or replace table tally as
    select ${asText ? cellText(column) : ident(column.name)} as value, count(*)::double as rows
    from ${relation} where ${ident(column.name)} is not null group by all`);

  const [figures] = await db.rows<Omit<ColumnFigures, "column" | "rows" | "commonest" | "bins">>(sql`
    select ${rows} - coalesce(sum(rows), 0) as nulls, count(*)::double as "distinct",
      ${asText ? sql`coalesce(sum(rows) filter (value = ''), 0)` : 0} as empty,
      ${shortened(sql`min(value)`)} as least, ${shortened(sql`max(value)`)} as greatest,
      ${kindOf(column.type) === "number" ? MEAN : null} as mean
    from tally`);
  if (!figures) throw new Error("An aggregate gave no row.");
  const commonest = await db.rows<ColumnFigures["commonest"][number]>(sql`
    select ${shortened(sql`value`)} as value, rows from (from tally order by rows desc, value limit ${COMMONEST})`);
  const bins = asText ? [] : await histogram(db, column);
  const mean = typeof figures.mean === "number" ? figures.mean : null;
  return { ...figures, column: column.name, rows, mean, commonest, bins };
}

function shortened(value: Sql): Sql {
  return sql`left(${value}::varchar, ${LONGEST_VALUE})`;
}

async function histogram(db: Database, { type }: Column): Promise<ColumnFigures["bins"]> {
  const isTime = kindOf(type) === "date";
  // Halved, so that the distance between the ends cannot overflow.
  const points = sql`(
    select value, rows, ${isTime ? sql`epoch(value)` : sql`value::double`} / 2 as x
    from tally where isfinite(${isTime ? sql`value` : sql`value::double`}))`;
  const [range] = await db.rows<{ low: string | null; high: string }>(
    sql`select min(x)::varchar as low, max(x)::varchar as high from ${points}`,
  );
  if (!range?.low) return [];
  const span = Number(range.high) - Number(range.low);
  const { size, width } = binLayout(span, type);
  const filled = await db.rows<ColumnFigures["bins"][number] & { place: number }>(sql`
    select least(${size - 1}, floor((x - ${range.low}::double) / ${String(width)}::double))::int as place,
      min(value)::varchar as least, max(value)::varchar as greatest, sum(rows) as rows
    from ${points} group by all`);
  return Array.from({ length: size }, (_, place) => {
    const { least = "", greatest = "", rows = 0 } = filled.find((found) => found.place === place) ?? {};
    return { least, greatest, rows };
  });
}

/**
 * The bins for a span of halved numbers or seconds. Where values come in steps, a bin holds a whole number of them;
 * otherwise even data would look like a comb.
 */
export function binLayout(span: number, type: string): { size: number; width: number } {
  const step = isIntegerType(type) ? 0.5 : type === "DATE" ? 43_200 : 0;
  if (span === 0) return { size: 1, width: 1 };
  if (step === 0) return { size: BINS, width: span / BINS };
  const width = Math.ceil((span + step) / BINS / step) * step;
  return { size: Math.min(BINS, Math.floor(span / width) + 1), width };
}
