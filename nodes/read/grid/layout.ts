import { count } from "@/core/words";
import { excerpt, SettingError } from "../faults";
import { checkColumns } from "../limits";
import type { ReadOptions } from "../settings";
import { findHeader, type HeaderSpan, isUnits } from "./header";
import { commonest, filledCells, type GridRow, isBlank, isFilled, type Merge } from "./row";

/** How many rows, past any stated header line, settle the layout. */
export const LAYOUT_ROWS = 100;

/** Where the table stands in a grid of cells. */
export interface Layout {
  /** One for each column; blank where the header has none. */
  readonly names: readonly string[];
  /** The first line that can hold data. */
  readonly bodyLine: number;
  /** How many fields a row of delimited text may have. */
  readonly fields: { readonly least: number; readonly most: number };
  readonly detected: Required<Pick<ReadOptions, "headerLine" | "headerRows">> & Pick<ReadOptions, "shortRows">;
  readonly warnings: readonly string[];
}

/** `rows` are the first that are not blank. */
export function findLayout(rows: readonly GridRow[], merges: readonly Merge[], options: ReadOptions): Layout {
  for (const row of rows) checkColumns(row.cells.length);
  const { start, end } = headerSpan(rows, merges, options);
  const header = rows.slice(start, end);
  const body = rows.slice(end).filter((row) => !row.fault);
  const named = columnNames(header, merges);
  const lengths = body.map((row) => row.cells.length);
  const usual = commonest(lengths) ?? 0;
  const agreeing = lengths.filter((length) => length === usual).length;
  const isWider = named.length === 0 || (agreeing > 1 && agreeing >= 0.9 * lengths.length);
  const width = Math.max(named.length, isWider ? usual : 0);
  const isText = rows[0]?.text !== undefined;
  const shortRows = isText ? (options.shortRows ?? (omitsEmptyEnds(body, width) ? "pad" : "reject")) : undefined;

  const warnings = options.headerLine === undefined ? headerWarnings(rows, { start, end }) : [];
  if (shortRows === "pad" && !options.shortRows) {
    warnings.push('Many rows end early, and were filled with empty cells. To reject them, set "shortRows".');
  }
  if (
    isText &&
    header.length > 0 &&
    body.some(({ cells }) => cells.length === width && cells.slice(named.length).some(isFilled))
  ) {
    warnings.push(
      "The rows have more cells than the header has names. Check that each name stands over its own column.",
    );
  }
  const lastNamed = named.findLastIndex(isFilled) + 1;
  return {
    names: Array.from({ length: width }, (_, index) => named[index] ?? ""),
    bodyLine: header.length > 0 ? (header.at(-1)?.endLine ?? 0) + 1 : (rows[start]?.line ?? 1),
    fields: { least: shortRows === "pad" ? 1 : Math.min(width, Math.max(lastNamed, usual)), most: width },
    detected: { headerLine: header[0]?.line ?? 0, headerRows: Math.max(1, header.length), shortRows },
    warnings,
  };
}

/** The column names of a grid that starts with these rows. */
export function namesAbove(rows: readonly GridRow[], merges: readonly Merge[]): readonly string[] {
  const filled = rows.filter((row) => !isBlank(row)).slice(0, LAYOUT_ROWS);
  return filled.length === 0 ? [] : findLayout(filled, merges, { types: "text" }).names;
}

function headerWarnings(rows: readonly GridRow[], { start, end }: HeaderSpan): string[] {
  const [title, line] = [rows[0], rows[start]?.line];
  const warnings: string[] = [];
  if (start > 0 && title) {
    const text = excerpt(title.text ?? filledCells(title).join(" "));
    warnings.push(
      `Left out ${count(start, "title row")} above the table, starting with ${text}. If the names are not on line ${line}, set "headerLine".`,
    );
  }
  if (start === end) {
    warnings.push(
      `Line ${line} looks like data, so the columns were numbered. If it holds their names, set "headerLine".`,
    );
  } else if (isUnits(rows, end)) {
    warnings.push(
      `Line ${rows[end]?.line} may hold units, and was read as data. To add it to the names, set "headerLine" to ${line} and "headerRows" to ${end - start + 1}.`,
    );
  }
  return warnings;
}

function headerSpan(rows: readonly GridRow[], merges: readonly Merge[], options: ReadOptions): HeaderSpan {
  const { headerLine, headerRows } = options;
  if (headerLine === 0) return { start: 0, end: 0 };
  if (headerLine === undefined) {
    const found = findHeader(rows, merges);
    if (headerRows === undefined) return found;
    const start = Math.max(0, found.end - headerRows);
    return { start, end: start + headerRows };
  }
  const start = rows.findIndex((row) => row.line === headerLine);
  if (start < 0) throw new SettingError(`No row starts on line ${headerLine}. Change "headerLine".`);
  return { start, end: start + (headerRows ?? 1) };
}

/** Joins a header's rows, top down. A group's name reaches over its merged cells or, with none, up to the next name. */
function columnNames(header: readonly GridRow[], merges: readonly Merge[]): string[] {
  const width = Math.max(0, ...header.map((row) => row.cells.length));
  const levels = header.map(({ line, cells }, level) => {
    const own = merges.filter(({ top }) => top === line);
    let group = "";
    return Array.from({ length: width }, (_, column) => {
      const merge = own.find(({ left, right }) => left <= column && column <= right);
      const name = cells[merge?.left ?? column]?.trim() ?? "";
      if (name) group = name;
      const reaches = own.length === 0 && isFilled(header[level + 1]?.cells[column]);
      return reaches ? group : name;
    });
  });
  return Array.from({ length: width }, (_, column) => levels.flatMap((names) => names[column] || []).join(" "));
}

/** Some programs write no separators after a row's last value. Then short rows are common, and none ends in an empty cell. */
function omitsEmptyEnds(body: readonly GridRow[], width: number): boolean {
  const short = body.filter(({ cells }) => cells.length > 1 && cells.length < width).length;
  return short >= Math.max(2, body.length / 10) && body.every(({ cells }) => cells.at(-1) !== "");
}
