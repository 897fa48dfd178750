import { stat } from "node:fs/promises";
import { messageOf } from "@/core/errors";
import type { Session } from "@/engine/session";
import { joined, type Sql, sql } from "@/engine/sql";
import { literalGlob } from "@/engine/tables";
import { cell } from "../../extract";
import { mayBeFooter } from "../../grid/footer";
import { blankRowsNote, type GridTable } from "../../grid/grid";
import { findLayout, LAYOUT_ROWS } from "../../grid/layout";
import { type GridRow, isBlank } from "../../grid/row";
import { LIMITS } from "../../limits";
import { NONE, type ReadOptions } from "../../settings";
import { stage } from "../../staging";
import { HEAD_BYTES, readBytes } from "../text";
import { type Dialect, type Place, parseRecords, recordsOf, UNUSED } from "./records";

/** A table this wide takes many queries to type, so it is parsed once and kept. A narrower one is streamed each time. */
const WIDE = 60;

/**
 * The quick way for a large file: DuckDB's strict parser, told the dialect and the layout. It gives nothing if any row
 * below the header needs judgement, and the file is then read row by row.
 */
export async function readRegular(
  path: string,
  from: Place,
  dialect: Dialect,
  options: ReadOptions,
  session: Session,
): Promise<GridTable | undefined> {
  if (options.lastLine !== undefined || dialect.padded) return undefined;
  const layoutRows = LAYOUT_ROWS + (options.headerLine ?? 0);
  const head = await firstRecords(path, from, dialect, layoutRows);
  const filled = head.filter((row) => !isBlank(row));
  if (filled.length === 0) return undefined;
  const { names, bodyLine, detected, warnings } = findLayout(filled.slice(0, layoutRows), [], options);
  if (await mayEndInFooter(path, dialect, names.length)) return undefined;

  const skip = from.line - 1 + head.filter((row) => row.line < bodyLine).length;
  const cells = names.map((_, index) => cell(index));
  const isBlankRow = sql`if(c0 >= '!' and c0 < '~', false, regexp_full_match(concat(${joined(cells)}), '[\\s\\pZ]*'))`;
  const repeatsHeader = sql`if(contains(c0, ${names[0] ?? ""}), list_transform([${joined(cells)}], lambda text: trim(text)) = [${joined(names)}], false)`;
  try {
    const parsed = strictCsv(path, dialect, skip, cells);
    const file = names.length > WIDE ? await stage(session, sql`from ${parsed}`) : parsed;
    const rows = sql`(select ${joined(cells.map((name) => sql`nullif(${name}, '') as ${name}`))} from ${file} where not ${isBlankRow})`;
    // The two parsers must agree on where the data starts.
    const [first] = await session.db.rows<Record<string, string | null>>(sql`from ${rows} limit 1`);
    const expected = filled.find((row) => row.line >= bodyLine)?.cells;
    if (!first || Object.values(first).some((text, index) => (text ?? "") !== expected?.[index])) return undefined;

    const [counted] = await session.db.rows<{ total: number; blanks: number; repeats: number }>(sql`
      select count(*)::double as total, count_if(${isBlankRow})::double as blanks, count_if(${repeatsHeader})::double as repeats
      from ${file}`);
    if (!counted || (counted.repeats > 0 && names.length > 1)) return undefined;
    const columns = names.map((name) => ({ name, holds: "text" as const }));
    return {
      rows,
      rowCount: counted.total - counted.blanks,
      columns,
      detected,
      notes: blankRowsNote(counted.blanks),
      warnings,
    };
  } catch (error) {
    if (/^(Invalid Input|Not implemented|Binder) Error/.test(messageOf(error))) return undefined;
    throw error;
  }
}

function strictCsv(path: string, { delimiter, quote, escaping }: Dialect, skip: number, cells: readonly Sql[]): Sql {
  const mark = quote === NONE ? "" : quote;
  // No cell is ever null here. Otherwise DuckDB would pass over a surplus cell that is empty, and miss a shifted row.
  return sql`read_csv(${literalGlob(path)}, auto_detect = false, header = false, strict_mode = true, skip = ${skip},
    delim = ${delimiter === NONE ? UNUSED : delimiter}, quote = ${mark}, escape = ${escaping === "backslash" ? "\\" : mark},
    nullstr = ${"\n"}, allow_quoted_nulls = false, columns = {${joined(cells.map((name) => sql`${name}: 'varchar'`))}},
    compression = 'none', max_line_size = ${LIMITS.rowBytes / 8}, hive_partitioning = false)`;
}

async function firstRecords(path: string, from: Place, dialect: Dialect, least: number): Promise<GridRow[]> {
  let head: GridRow[] = [];
  for await (const rows of recordsOf(path, from, dialect)) {
    head = head.concat(rows);
    if (head.length >= least) break;
  }
  return head;
}

async function mayEndInFooter(path: string, dialect: Dialect, width: number): Promise<boolean> {
  const tail = readBytes(path, Math.max(0, (await stat(path)).size - HEAD_BYTES), HEAD_BYTES);
  const last = parseRecords(tail, 1, dialect, { isLast: true }).rows.findLast((row) => !isBlank(row));
  return last === undefined || mayBeFooter(last, width);
}
