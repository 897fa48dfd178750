import { RAW_LINES, rawLine } from "../../extract";
import type { GridRow, Merge } from "../../grid/row";
import { checkColumns, checkPacking } from "../../limits";
import type { RawLine } from "../../report";
import { type Attributes, parsingXml } from "../xml-parser";
import { type Book, RichText, unescaped } from "./book";
import { plainNumber } from "./number-format";

/** About what a cell takes in a sheet's XML. */
const CELL_LENGTH = 30;

/** Streams the rows of a sheet as text, and notes on the way what only a sheet can tell. */
export class SheetCells {
  readonly columnsWithNumbers = new Set<number>();
  readonly rawLines: RawLine[] = [];
  /** Formulas that were saved without a value, as programs other than spreadsheets leave them. */
  uncalculated = 0;
  private sharedCells = 0;
  private sharedLength = 0;

  constructor(private readonly book: Book) {}

  async *rows(xml: AsyncIterable<string>): AsyncGenerator<GridRow[]> {
    const rows: GridRow[] = [];
    const inline = new RichText();
    let cells: string[] = [];
    let [line, column] = [0, -1];
    let cell: { attributes: Attributes; stored?: string; isFormula?: boolean } = { attributes: {} };
    const parsing = parsingXml(xml, {
      open(tag, attributes) {
        if (tag === "row") [line, column, cells] = [Number(attributes.r ?? line + 1), -1, []];
        else if (tag === "c") [column, cell] = [attributes.r ? columnIndex(attributes.r) : column + 1, { attributes }];
        else inline.open(tag);
      },
      close: (tag, text) => {
        if (tag === "v") cell.stored = text;
        else if (tag === "f") cell.isFormula = true;
        else if (tag === "is") cell.stored = inline.take();
        else if (tag === "c") {
          if (cell.isFormula && !cell.stored && cell.attributes.t !== "str") this.uncalculated++;
          if (!cell.stored) return;
          checkColumns(column + 1);
          while (cells.length < column) cells.push("");
          cells[column] = this.textOf(cell.stored, cell.attributes, column);
        } else if (tag === "row" && cells.length > 0) {
          rows.push({ line, endLine: line, cells });
          if (this.rawLines.length < RAW_LINES) this.rawLines.push(rawLine(line, cells.join("\t")));
        } else inline.close(tag, text);
      },
    });
    for await (const _ of parsing) yield rows.splice(0);
  }

  private textOf(stored: string, { t: type = "n", s: style = "0" }: Attributes, column: number): string {
    if (type === "s") return this.sharedText(Number(stored));
    if (type === "b") return String(stored === "1" || stored === "true");
    if (type === "d") return stored.replace(/T00:00:00(\.0+)?Z?$|Z$/, "");
    if (type === "str") return unescaped(stored);
    if (type !== "n") return stored;
    const text = (this.book.numberReaders[Number(style)] ?? plainNumber)(stored);
    if (text.includes(".")) this.columnsWithNumbers.add(column);
    return text;
  }

  /** It is stored once, however many cells show it, so a small file could stand for a huge table. */
  private sharedText(index: number): string {
    const text = this.book.strings[index] ?? "";
    this.sharedLength += text.length;
    this.sharedCells++;
    checkPacking(this.book.stringsLength + this.sharedCells * CELL_LENGTH, this.sharedLength);
    return text;
  }
}

/** Merges are listed after the cells, and needed before them. A search for them costs far less than a second parse. */
export async function mergesOf(xml: AsyncIterable<string>, lastLine: number): Promise<Merge[]> {
  const merges: Merge[] = [];
  let overlap = "";
  for await (const chunk of xml) {
    const text = overlap + chunk;
    for (const [, left = "", top, right = "", bottom] of text.matchAll(
      /<(?:\w+:)?mergeCell ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)["']/g,
    )) {
      if (Number(top) > lastLine) continue;
      merges.push({ top: Number(top), bottom: Number(bottom), left: columnIndex(left), right: columnIndex(right) });
    }
    overlap = text.slice(-60);
  }
  return merges;
}

/** `A1` is in column 0, and `AA7` in column 26. */
function columnIndex(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + (reference.charCodeAt(at) & 31);
  return number - 1;
}
