import type { ColumnFigures } from "@/core/column-figures";
import { kindOf } from "@/core/column-kind";
import type { Column, Table } from "@/core/table";
import { countColumn } from "@/engine/column-figures";
import { cellText } from "@/engine/formats/export";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { folded } from "../fold";
import { tallyCells } from "./tally-cells";

/** A column with no more distinct values than this is sketched whole. */
export const SAMPLE_SIZE = 4096;

export type Stored = Pick<Table, "digest" | "columns" | "rows">;

/** A column's exact figures, and its distinct values or a sample of them, in rising order. */
export interface Tally {
  readonly figures: ColumnFigures;
  readonly values: readonly string[];
  readonly counts: readonly number[];
  /** For numbers and dates: each value as a number, or in seconds. NaN where it is not finite. */
  readonly points: readonly number[] | null;
  /** For a small table: every cell, in order. */
  readonly cells?: readonly (string | null)[];
}

export async function tallyTable(session: Session, table: Stored): Promise<Tally[]> {
  if (table.rows > SAMPLE_SIZE) return tallyByColumn(session, table);
  // A query costs more than a small table's cells do, so one query fetches them all, and they are counted here.
  const lists = table.columns.flatMap((column) => [
    sql`list(${cellText(column)})`,
    kindOf(column.type) === "date" ? sql`list(${pointOf(ident(column.name), column.type)}::varchar)` : null,
  ]);
  const [row] = await session.db.rows<{ json: string }>(
    sql`select to_json([${joined(lists)}]::varchar[][])::varchar as json from ${session.tables.from(table)}`,
  );
  const cells: ((string | null)[] | null)[] = JSON.parse(row?.json ?? "[]");
  return table.columns.map((column, place) => tallyCells(column, cells[2 * place] ?? [], cells[2 * place + 1] ?? null));
}

export async function tallyByColumn(session: Session, table: Stored): Promise<Tally[]> {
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
