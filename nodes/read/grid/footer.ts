import { filledCells, type GridRow, isFilled, kindOf } from "./row";

const NOTE_MARK = /^\s*([*†‡©]+\s*\p{L}|(sources?|notes?)\s*:|\(\d+ rows?( affected)?\)|end of (report|file)\b|```)/iu;
const TOTAL = /^\s*(grand )?(totals?|sum|summe|gesamt|totaal|totale):?\s*$/i;

/** Whether a row would be no part of the table if only such rows followed it. */
export function mayBeFooter(row: GridRow, width: number): boolean {
  if (width < 2 || row.fault) return false;
  const first = row.cells.findIndex(isFilled);
  return (
    row.cells.findLastIndex(isFilled) === first ||
    isTotal(row) ||
    (NOTE_MARK.test(row.cells[first] ?? "") && !fills(row, width))
  );
}

/** Where the footnotes start among a table's last rows, all of which `mayBeFooter`. `lineAbove` ends the row before them. */
export function footnotesStart(rows: readonly GridRow[], lineAbove: number, width: number): number {
  const start = rows.findIndex((row, index) => {
    const [text = ""] = filledCells(row);
    if (isTotal(row) || kindOf(text) !== "text") return false;
    const signs = [
      row.line > (rows[index - 1]?.endLine ?? lineAbove) + 1,
      row.text !== undefined && row.cells.length < width,
      text.trim().split(/\s+/).length >= 4 || /\p{L}: /u.test(text),
    ];
    return NOTE_MARK.test(text) || signs.filter(Boolean).length >= 2;
  });
  return start < 0 ? rows.length : start;
}

/** Whether a row is the word "Total" and some numbers. */
export function isTotal(row: GridRow): boolean {
  if (!TOTAL.test(row.cells.find(isFilled) ?? "")) return false;
  const numbers = filledCells(row).slice(1);
  return numbers.length > 0 && numbers.every((cell) => kindOf(cell) === "number");
}

function fills(row: GridRow, width: number): boolean {
  return filledCells(row).length > width / 2;
}
