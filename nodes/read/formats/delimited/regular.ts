import { stat } from "node:fs/promises";
import { messageOf } from "@/core/errors";
import type { Session } from "@/engine/session";
import { joined, sql } from "@/engine/sql";
import { literalGlob } from "@/engine/tables";
import { cell } from "../../extract";
import { mayBeFooter } from "../../grid/footer";
import { blankRowsNote, type GridTable } from "../../grid/grid";
import { findLayout, LAYOUT_ROWS } from "../../grid/layout";
import { type GridRow, isBlank } from "../../grid/row";
import { LIMITS } from "../../limits";
import { NONE, type ReadOptions } from "../../settings";
import { HEAD_BYTES, readBytes } from "../text";
import { type Dialect, type Place, parseRecords, recordsOf, UNUSED } from "./records";

/**
 * The quick way for a large file: DuckDB's strict parser, told the dialect and the layout. It gives nothing if any row
 * below the header needs judgement, and the file is then read row by row.
 */
export async function readRegular(
  path: string,
  from: Place,
  dialect: Dialect,
  options: ReadOptions,
  { db }: Session,
): Promise<GridTable | undefined> {
  const head = await firstRecords(path, from, dialect, LAYOUT_ROWS + (options.headerLine ?? 0));
  const filled = head.filter((row) => !isBlank(row));
  if (options.lastLine !== undefined || dialect.padded || filled.length === 0) return undefined;
  const { names, bodyLine, detected, warnings } = findLayout(
    filled.slice(0, LAYOUT_ROWS + (options.headerLine ?? 0)),
    [],
    options,
  );
  if (await mayEndInFooter(path, dialect, names.length)) return undefined;

  const quote = dialect.quote === NONE ? "" : dialect.quote;
  const cells = names.map((_, index) => cell(index));
  // With the usual null string, DuckDB would pass over a surplus cell that is empty, and so miss a shifted row.
  const file = sql`read_csv(${literalGlob(path)}, auto_detect = false, header = false, strict_mode = true,
    skip = ${from.line - 1 + head.filter((row) => row.line < bodyLine).length},
    delim = ${dialect.delimiter === NONE ? UNUSED : dialect.delimiter}, quote = ${quote},
    escape = ${dialect.escaping === "backslash" ? "\\" : quote}, nullstr = ${"\n"}, allow_quoted_nulls = false,
    columns = {${joined(cells.map((name) => sql`${name}: 'varchar'`))}}, compression = 'none',
    max_line_size = ${LIMITS.rowBytes / 8}, hive_partitioning = false)`;
  const blank = sql`case when c0 >= '!' and c0 < '~' then false else regexp_full_match(concat(${joined(cells)}), '[\\s\\pZ]*') end`;
  const repeatsHeader = sql`case when contains(c0, ${names[0] ?? ""}) then ${joined(
    names.map((name, index) => sql`trim(${cell(index)}) = ${name}`),
    " and ",
  )} end`;
  const rows = sql`(select ${joined(cells.map((name) => sql`nullif(${name}, '') as ${name}`))} from ${file} where not ${blank})`;
  try {
    const [first] = await db.rows<Record<string, string | null>>(sql`from ${rows} limit 1`);
    const expected = filled.find((row) => row.line >= bodyLine)?.cells;
    if (!first || Object.values(first).some((text, index) => (text ?? "") !== expected?.[index])) return undefined;
    const [counted] = await db.rows<{ total: number; blanks: number; repeats: number }>(sql`
      select count(*)::double as total, count(*) filter (${blank})::double as blanks,
        count(*) filter (${repeatsHeader})::double as repeats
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

async function firstRecords(path: string, from: Place, dialect: Dialect, least: number): Promise<GridRow[]> {
  let head: GridRow[] = [];
  for await (const rows of recordsOf(path, from, dialect)) {
    head = head.concat(rows);
    if (head.length >= least) break;
  }
  return head;
}

async function mayEndInFooter(path: string, dialect: Dialect, width: number): Promise<boolean> {
  const tail = await readBytes(path, Math.max(0, (await stat(path)).size - HEAD_BYTES), HEAD_BYTES);
  const last = parseRecords(tail, 1, dialect, { isLast: true }).rows.findLast((row) => !isBlank(row));
  return last === undefined || mayBeFooter(last, width);
}
