import { stat } from "node:fs/promises";
import type { Session } from "@/engine/session";
import type { Extract, Sheet } from "../../extract";
import { readGrid } from "../../grid/grid";
import { LAYOUT_ROWS, namesAbove } from "../../grid/layout";
import type { ReadOptions } from "../../settings";
import { HEAD_BYTES, openText, readHead } from "../text";
import { detectDialect } from "./dialect";
import { parseRecords, recordsOf } from "./records";
import { readRegular } from "./regular";

/** A first line that tells Excel the separator. */
const SEPARATOR_LINE = /^"?sep=([^\r\n])"?[,;\t]*(\r\n|\n|\r)/i;
/** Below this, reading row by row costs less than DuckDB's parser takes to start. */
const LARGE_BYTES = 2 ** 17;

export async function openDelimited(original: string, session: Session): Promise<Sheet[]> {
  async function extract(options: ReadOptions): Promise<Extract | undefined> {
    const text = await openText(original, options.encoding, session.scratch);
    const { size } = await stat(text.path);
    const [preface = "", declared] = SEPARATOR_LINE.exec(text.head) ?? [];
    const stated = { ...options, delimiter: options.delimiter?.replace("\\t", "\t") ?? declared };
    const dialect = detectDialect(text.head.slice(preface.length), size <= HEAD_BYTES, stated);
    const from = { offset: text.start + Buffer.byteLength(preface), line: preface ? 2 : 1 };
    const table =
      (size > LARGE_BYTES ? await readRegular(text.path, from, dialect, options, session) : undefined) ??
      (await readGrid(recordsOf(text.path, from, dialect), [], options, session));
    if (!table) return undefined;
    const { delimiter, quote, escaping } = dialect;
    return {
      ...table,
      detected: { format: "delimited", encoding: text.encoding, delimiter, quote, escaping, ...table.detected },
      rawLines: text.rawLines,
      warnings: [...text.warnings, ...table.warnings],
    };
  }
  return [{ extract, header: () => headerOf(original) }];
}

async function headerOf(path: string): Promise<readonly string[]> {
  const { head, isWhole } = await readHead(path);
  const [preface = "", delimiter] = SEPARATOR_LINE.exec(head) ?? [];
  const text = head.slice(preface.length);
  const dialect = detectDialect(text, isWhole, { delimiter });
  const { rows } = parseRecords(Buffer.from(text), 1, dialect, { isLast: isWhole, mostRows: LAYOUT_ROWS });
  return namesAbove(rows, []);
}
