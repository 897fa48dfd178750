import { z } from "zod";
import { isIntegerType, kindOf } from "@/core/column-kind";
import type { Table } from "@/core/table";
import { isMeasured } from "@/core/table-view";
import type { Database } from "@/engine/database";
import { cellText } from "@/engine/formats/export";
import type { Session } from "@/engine/session";
import { ident, type Sql, sql } from "@/engine/sql";
import { type PlacedColumn, placedColumn, placedColumns, placedRows } from "./selection";

const BINS = 20;
const COMMONEST = 12;
const LONGEST_VALUE = 500;

const bin = z.object({
  least: z.string().meta({ description: "The least value that falls in the bin; empty if none does." }),
  greatest: z.string(),
  rows: z.number(),
});

export const columnProfile = z.object({
  column: z.string(),
  rows: z.number(),
  nulls: z.number(),
  empty: z.number().meta({ description: "Cells that hold text of no length." }),
  distinct: z.number(),
  least: z.string().nullable(),
  greatest: z.string().nullable(),
  mean: z.number().nullable(),
  commonest: z.array(z.object({ value: z.string(), rows: z.number() })),
  bins: z.array(bin).meta({ description: "For numbers and times: bins of equal width, from least to greatest." }),
});

export type ColumnProfile = z.infer<typeof columnProfile>;

/** Exact figures. The column is read once, into a count of each value, and all else comes from that. */
export async function profileColumn(session: Session, table: Table, name: string): Promise<ColumnProfile> {
  const { db } = session;
  const column = placedColumn(placedColumns(table), name);
  const asText = !isMeasured(column.type);
  await db.run(sql`
    create or replace table tally as
    select ${asText ? cellText(column) : ident(column.name)} as value, count(*)::double as rows
    from ${placedRows(session, table)} where ${ident(column.name)} is not null group by all`);

  const [figures] = await db.rows<Omit<ColumnProfile, "column" | "rows" | "commonest" | "bins">>(sql`
    select ${table.rows} - coalesce(sum(rows), 0) as nulls, count(*)::double as "distinct",
      ${asText ? sql`coalesce(sum(rows) filter (value = ''), 0)` : 0} as empty,
      ${shortened(sql`min(value)`)} as least, ${shortened(sql`max(value)`)} as greatest,
      ${kindOf(column.type) === "number" ? sql`sum(value::double * rows) filter (isfinite(value::double)) / sum(rows) filter (isfinite(value::double))` : null} as mean
    from tally`);
  if (!figures) throw new Error("An aggregate gave no row.");
  const commonest = await db.rows<ColumnProfile["commonest"][number]>(sql`
    select ${shortened(sql`value`)} as value, rows from (from tally order by rows desc, value limit ${COMMONEST})`);
  const bins = asText ? [] : await histogram(db, column);
  const mean = typeof figures.mean === "number" ? figures.mean : null;
  return { ...figures, column: name, rows: table.rows, mean, commonest, bins };
}

function shortened(value: Sql): Sql {
  return sql`left(${value}::varchar, ${LONGEST_VALUE})`;
}

async function histogram(db: Database, { type }: PlacedColumn): Promise<ColumnProfile["bins"]> {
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
  const { size, width } = layout(span, isIntegerType(type) ? 0.5 : type === "DATE" ? 43_200 : 0);
  const filled = await db.rows<z.infer<typeof bin> & { place: number }>(sql`
    select least(${size - 1}, floor((x - ${range.low}::double) / ${String(width)}::double))::int as place,
      min(value)::varchar as least, max(value)::varchar as greatest, sum(rows) as rows
    from ${points} group by all`);
  return Array.from({ length: size }, (_, place) => {
    const { least = "", greatest = "", rows = 0 } = filled.find((found) => found.place === place) ?? {};
    return { least, greatest, rows };
  });
}

/** Where values come in steps, a bin holds a whole number of them; otherwise even data would look like a comb. */
function layout(span: number, step: number): { size: number; width: number } {
  if (span === 0) return { size: 1, width: 1 };
  if (step === 0) return { size: BINS, width: span / BINS };
  const width = Math.ceil((span + step) / BINS / step) * step;
  return { size: Math.min(BINS, Math.floor(span / width) + 1), width };
}
