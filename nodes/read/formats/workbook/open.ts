import { count } from "@/core/words";
import type { Session } from "@/engine/session";
import type { Extract, Sheet } from "../../extract";
import { readGrid } from "../../grid/grid";
import { LAYOUT_ROWS, namesAbove } from "../../grid/layout";
import type { GridRow } from "../../grid/row";
import type { ReadOptions } from "../../settings";
import { Archive } from "./archive";
import { readBook } from "./book";
import { mergesOf, SheetCells } from "./cells";

export async function openWorkbook(path: string, session: Session): Promise<Sheet[]> {
  const archive = await Archive.open(path);
  const book = await readBook(archive);

  async function extract(part: string, options: ReadOptions): Promise<Extract | undefined> {
    const merges = await mergesOf(archive.text(part), LAYOUT_ROWS + (options.headerLine ?? 0));
    const cells = new SheetCells(book);
    const table = await readGrid(cells.rows(archive.text(part)), merges, options, session);
    if (!table) return undefined;
    const uncalculated = `The workbook has no value for ${count(cells.uncalculated, "formula")}, read as empty. Open it in a spreadsheet and save it.`;
    return {
      ...table,
      columns: table.columns.map(({ name }, index) => ({
        name,
        holds: cells.columnsWithNumbers.has(index) ? "numbers" : "text",
      })),
      detected: { format: "workbook", ...table.detected },
      rawLines: cells.rawLines,
      warnings: cells.uncalculated > 0 ? [...table.warnings, uncalculated] : table.warnings,
    };
  }

  async function header(part: string): Promise<readonly string[]> {
    let head: GridRow[] = [];
    for await (const rows of new SheetCells(book).rows(archive.text(part))) {
      head = head.concat(rows);
      if (head.length >= LAYOUT_ROWS) break;
    }
    return namesAbove(head, await mergesOf(archive.text(part), LAYOUT_ROWS));
  }
  return book.sheets.map(({ name, part, hidden }) => ({
    name,
    hidden,
    extract: (options) => extract(part, options),
    header: () => header(part),
  }));
}
