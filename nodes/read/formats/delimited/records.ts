import { isUtf8 } from "node:buffer";
import { CsvError, parse } from "csv-parse/sync";
import type { GridRow } from "../../grid/row";
import { checkRowSize, LIMITS } from "../../limits";
import { NONE, type ReadOptions } from "../../settings";
import { LINE_END, readBytes } from "../text";

export interface Dialect extends Required<Pick<ReadOptions, "delimiter" | "quote" | "escaping">> {
  /** Whether spaces follow each separator, even before a quote. */
  readonly padded: boolean;
}

const WINDOW_BYTES = 2 ** 17;
const [LF, CR] = [0x0a, 0x0d];
const STRAY_QUOTE = "A quote opens a cell and is not closed.";
/** Thrown to make the parser stop, so that it can start again further on. */
const RESTART = Symbol("restart");

/** The records of a UTF-8 file from a place in it, in batches. A stray quote costs its own line and no other. */
export async function* recordsOf(path: string, from: Place, dialect: Dialect): AsyncGenerator<GridRow[]> {
  let { offset, line } = from;
  for (let size = WINDOW_BYTES; ; ) {
    const bytes = readBytes(path, offset, size);
    const isLast = bytes.length < size;
    const { rows, next } = parseRecords(bytes, line, dialect, { isLast, isLargest: size > LIMITS.rowBytes });
    yield rows;
    if (isLast) return;
    if (next.offset === 0) checkRowSize(size);
    size = next.offset === 0 ? Math.min(size * 8, LIMITS.rowBytes + 1) : WINDOW_BYTES;
    offset += next.offset;
    line = next.line;
  }
}

export interface Place {
  readonly offset: number;
  readonly line: number;
}

interface Window {
  /** Whether the file ends with these bytes. If not, the last record may be cut short, and is left for the next window. */
  readonly isLast: boolean;
  /** Whether a quote that is still open at the end has been open for longer than any row can be. */
  readonly isLargest?: boolean;
  readonly mostRows?: number;
}

export function parseRecords(
  bytes: Buffer,
  firstLine: number,
  dialect: Dialect,
  { isLast, isLargest, mostRows = Number.POSITIVE_INFINITY }: Window,
): { rows: GridRow[]; next: Place } {
  const rows: GridRow[] = [];
  let [offset, line] = [0, firstLine];
  if (!isLast && !bytes.includes(LF) && !bytes.includes(CR)) return { rows, next: { offset, line } };

  function push(end: number, parsed?: string[], fault?: string): void {
    const text = bytes.toString("utf8", offset, end).replace(/\r?\n$|\r$/, "");
    const cells = parsed ?? (dialect.delimiter === NONE ? [text] : text.split(dialect.delimiter));
    const isDamaged = text.includes("\uFFFD") && !isUtf8(bytes.subarray(offset, end));
    const endLine = line + (LINE_END.test(text) ? text.split(LINE_END).length - 1 : 0);
    if (endLine > line && !cells.every((cell) => isWellQuoted(cell, text, dialect))) {
      rejectLine();
      throw RESTART;
    }
    rows.push({ line, endLine, cells, text, fault: isDamaged ? "It is not UTF-8 text like the rest." : fault });
    [offset, line] = [end, endLine + 1];
  }
  function rejectLine(): void {
    push(endOfLine(bytes, offset), [], STRAY_QUOTE);
  }

  // Without quotes a record is a line, and splitting it is several times quicker than the parser.
  const hasQuoting =
    dialect.padded || dialect.escaping === "backslash" || bytes.includes(dialect.quote === NONE ? '"' : dialect.quote);
  while (offset < bytes.length && rows.length < mostRows) {
    if (!hasQuoting) {
      const end = endOfLine(bytes, offset);
      if (!isLast && end === bytes.length) break;
      push(end);
      continue;
    }
    const base = offset;
    try {
      parse(bytes.subarray(base), {
        ...parserOptions(dialect),
        to: Number.isFinite(mostRows) ? mostRows - rows.length : undefined,
        on_record(cells: string[], info) {
          const end = base + info.bytes;
          if (isLast || end < bytes.length) push(end, dialect.delimiter === NONE ? [cells.join(UNUSED)] : cells);
          return null;
        },
      });
      break;
    } catch (error) {
      if (error === RESTART) continue;
      if (!(error instanceof CsvError)) throw error;
      const mayCloseLater = error.code === "CSV_QUOTE_NOT_CLOSED" && !isLast && !(isLargest && offset === 0);
      if (mayCloseLater || (!isLast && endOfLine(bytes, offset) === bytes.length)) break;
      rejectLine();
    }
  }
  return { rows, next: { offset, line } };
}

/** Stands for the separator of a file that has none. */
export const UNUSED = "\x1f";

function parserOptions({ delimiter, quote, escaping, padded }: Dialect): object {
  return {
    delimiter: delimiter === NONE ? UNUSED : delimiter,
    quote: quote === NONE ? false : quote,
    escape: escaping === "backslash" ? "\\" : quote === NONE ? '"' : quote,
    ltrim: padded,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    // So that 5" disk is a cell like any other.
    relax_quotes: true,
  };
}

/** The parser lets a stray quote run on to the next quote, lines away. Such a cell was never written in full quotes. */
function isWellQuoted(cell: string, text: string, { quote, escaping }: Dialect): boolean {
  if (!cell.startsWith(quote) || !LINE_END.test(cell)) return true;
  return text.includes(quote + (escaping === "backslash" ? "\\" : quote) + quote);
}

function endOfLine(bytes: Buffer, from: number): number {
  let end = from;
  while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++;
  return Math.min(bytes.length, end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1));
}
