import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, sql } from "@/engine/sql";
import { STANDING, standingOfText } from "../../integrate/placeholders";
import { readDates } from "./dates";
import { readNumbers } from "./numbers";

export interface Trial {
  /** How many cells parse. */
  readonly parsed: number;
  /** The values that do not, but are ways of writing "missing". */
  readonly missing: readonly string[];
  /** How many other cells do not. */
  readonly failed: number;
}

/** What parsing a column would come to. Nothing if the node would refuse it, or warn that it loses something. */
export async function tryParsing(
  { db, tables }: Session,
  table: Table,
  parsing: { readonly column: string; readonly as: "number" | "date" | "timestamp" },
): Promise<Trial | undefined> {
  const { column, as } = parsing;
  await db.run(sql`
    create or replace temporary table texts as
    select trim(${ident(column)}) as text, count(*)::int as cells from ${tables.from(table)} where text <> '' group by 1`);
  const warnings: string[] = [];
  const values = { db, rows: sql`texts`, column, warn: (message: string) => void warnings.push(message) };
  try {
    const read = await (as === "number" ? readNumbers(values, { column, as }) : readDates(values, { column, as }));
    const misfits = await db.rows<{ text: string; cells: number }>(
      sql`select text, cells from texts anti join (from (${read}) where value is not null) using (text) order by text`,
    );
    const missing = misfits.filter(({ text }) => standingOfText(text) !== STANDING.real);
    const cellsOf = (some: typeof misfits): number => some.reduce((sum, { cells }) => sum + cells, 0);
    const parsed = (await db.number(sql`select sum(cells) from texts`)) - cellsOf(misfits);
    const failed = cellsOf(misfits) - cellsOf(missing);
    return warnings.length > 0 ? undefined : { parsed, missing: missing.map(({ text }) => text), failed };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
