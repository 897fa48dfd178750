import type { ColumnFigures } from "@/core/column-figures";
import { kindOf } from "@/core/column-kind";
import type { Column, Table } from "@/core/table";
import { countColumn } from "@/engine/column-figures";
import type { Session } from "@/engine/session";
import { type Sql, sql } from "@/engine/sql";
import { folded } from "../fold";

/** A column with no more distinct values than this is sketched whole. */
export const SAMPLE_SIZE = 4096;

export type Stored = Pick<Table, "digest" | "columns" | "rows">;

/** A column's exact figures, and its distinct values or a sample of them, in an order that the rows' own does not affect. */
export interface Tally {
  readonly figures: ColumnFigures;
  readonly values: readonly string[];
  readonly counts: readonly number[];
  /** For numbers and dates: each value as a number, or in seconds. NaN where it is not finite. */
  readonly points: readonly number[] | null;
}

export async function tallyTable(session: Session, table: Stored): Promise<Tally[]> {
  const tallies: Tally[] = [];
  for (const column of table.columns) tallies.push(await tallyColumn(session, table, column));
  return tallies;
}

/** Samples are coordinated: they hold the values of least hash, so two columns' samples meet as their values do. */
async function tallyColumn({ db, tables }: Session, table: Stored, column: Column): Promise<Tally> {
  const figures = await countColumn(db, tables.from(table), table.rows, column);
  const point = pointOf(sql`value`, column.type);
  const sample = await db.rows<{ text: string; rows: number; point: number | null }>(sql`
    select value::varchar as text, rows, ${point} as point
    from (from tally order by hash(${folded(sql`value`)}), value limit ${SAMPLE_SIZE}) order by value`);
  return {
    figures,
    values: sample.map(({ text }) => text),
    counts: sample.map(({ rows }) => rows),
    points: point && sample.map((row) => row.point ?? Number.NaN),
  };
}

function pointOf(value: Sql, type: string): Sql | null {
  if (kindOf(type) === "date") return sql`if(isfinite(${value}), epoch(${value}), null)`;
  return kindOf(type) === "number" ? sql`if(isfinite(${value}::double), ${value}::double, null)` : null;
}
