import { commonest, filledCells, type GridRow, isFilled, kindOf, type Merge } from "./row";

const MOST_TITLE_ROWS = 40;
const ROWS_COMPARED = 20;

/** Positions among a file's first rows that are not blank: titles come before `start`, and data from `end` on. */
export interface HeaderSpan {
  readonly start: number;
  readonly end: number;
}

/** Finds the column names. The span is empty if the table starts with data. */
export function findHeader(rows: readonly GridRow[], merges: readonly Merge[]): HeaderSpan {
  const shape = tableShape(rows);
  let start = afterDetails(rows, shape);
  while (start < MOST_TITLE_ROWS && isTitle(rows, start, shape)) start++;
  if (start === MOST_TITLE_ROWS) return { start: 0, end: 1 };

  if (isData(rows, start)) {
    // What looked like a title may be a header that names few of the columns, or is all that a sparse table has.
    const above = rows[start - 1];
    if (!above || !isAdjacent(above, rows[start])) return { start, end: start };
    start = Math.max(
      0,
      rows.findLastIndex((_, index) => index < start && !isData(rows, index)),
    );
  }
  let end = start + 1;
  while (start > 0 && groupsNext(rows, start - 1, merges, shape)) start--;
  while (end - start < 4 && end < rows.length && spansDown(rows, end - 1, merges)) end++;
  return { start, end };
}

interface Shape {
  /** The usual number of fields in delimited text. */
  readonly fields?: number;
  /** How many columns hold anything, and the first that does. */
  readonly used: number;
  readonly first: number;
}

function tableShape(rows: readonly GridRow[]): Shape {
  const wide = rows.filter((row) => row.cells.length > 1);
  const fields = rows[0]?.text === undefined ? undefined : (commonest(wide.map((row) => row.cells.length)) ?? 1);
  const fitting = rows.filter((row) => fields === undefined || row.cells.length === fields);
  const used = new Set(fitting.flatMap(({ cells }) => cells.flatMap((cell, index) => (isFilled(cell) ? [index] : []))));
  return { fields, used: used.size, first: [...used].reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY) };
}

/** Passes over a block of details, such as "Exported, 3 May", that a blank row parts from a header. */
function afterDetails(rows: readonly GridRow[], shape: Shape): number {
  const narrow = rows.findIndex((row) => filledCells(row).length > 2);
  const reach = Math.min(MOST_TITLE_ROWS, narrow < 0 ? rows.length : narrow + 1);
  const start = rows.slice(0, reach).findLastIndex((row, index) => {
    const above = rows[index - 1];
    if (!above || isAdjacent(above, row) || shape.used < 2) return false;
    return index === narrow
      ? shape.used > 2 && !isData(rows, index)
      : filledCells(row).length === 2 && standsOverValues(rows, index);
  });
  const first = rows[0];
  const hasOwnHeader =
    first &&
    filledCells(first).length === shape.used &&
    standsOverValues(rows, 0) &&
    !/:\s*$/.test(first.cells[0] ?? "");
  return start < 0 || hasOwnHeader ? 0 : start;
}

function isTitle(rows: readonly GridRow[], index: number, { fields, used, first }: Shape): boolean {
  const [row, next] = [rows[index], rows[index + 1]];
  if (!row || !next) return false;
  const filled = filledCells(row).length;
  // An index column often has no name.
  if (used === 2 && filled === 1 && !isFilled(row.cells[first])) return false;
  if (filled <= used / 2 || row.fault) return true;
  const misfits = fields !== undefined && row.cells.length !== fields;
  if (misfits && !isAdjacent(row, next)) return !isData(rows, index + 1);
  const isComment = /^\s*#/.test(row.cells[0] ?? "");
  return misfits && (isComment || standsOverValues(rows, index + 1) || isCaption(row, next, used));
}

/** A label and its value, or a sentence that its commas have split, above a full row. */
function isCaption(row: GridRow, next: GridRow, used: number): boolean {
  const isProse = row.cells.slice(1).every((cell) => cell.startsWith(" ")) && !next.cells[1]?.startsWith(" ");
  return (isProse || /:\s*$/.test(row.cells[0] ?? "")) && filledCells(next).length === used;
}

/** For each column that holds numbers or dates below a row: that kind, and the row's own cell. */
function valueColumns(rows: readonly GridRow[], index: number): { kind: string; cell: string }[] {
  const below = rows.slice(index + 1, index + 1 + ROWS_COMPARED);
  return (rows[index]?.cells ?? []).flatMap((cell, column) => {
    const kinds = below.flatMap(({ cells }) => (isFilled(cells[column]) ? [kindOf(cells[column] ?? "")] : []));
    const kind = commonest(kinds) ?? "text";
    return kind === "text" || !isFilled(cell) ? [] : [{ kind, cell }];
  });
}

/** Whether a row is all words, with numbers or dates right under some of them. */
function standsOverValues(rows: readonly GridRow[], index: number): boolean {
  const [row, next] = [rows[index], rows[index + 1]];
  if (!row || !next || filledCells(row).some((cell) => kindOf(cell) !== "text")) return false;
  return valueColumns(rows, index).length > 0 && filledCells(next).some((cell) => kindOf(cell) !== "text");
}

/** Whether a row has values just where the rows below have them. Years, or the columns' own numbers, are names. */
function isData(rows: readonly GridRow[], index: number): boolean {
  const row = rows[index];
  const columns = valueColumns(rows, index);
  if (!row || columns.length === 0) return index > 0 && index === rows.length - 1 && hasValues(row);
  const cells = filledCells(row);
  const areYears = columns.every(({ cell }) => /^\s*(19|20)\d\d\s*$/.test(cell));
  const numbers = cells.map(Number).sort((a, b) => a - b);
  const counts =
    numbers.length > 2 && [0, 1].some((first) => numbers.every((number, place) => number === first + place));
  const namesTextToo = columns.length < cells.length && cells.every((cell) => /^\d+$/.test(cell));
  return !areYears && !counts && !namesTextToo && columns.every(({ kind, cell }) => kindOf(cell) === kind);
}

/** Whether a row has a few letters or signs above each column of numbers, and little else: `kg`, `°C`. */
export function isUnits(rows: readonly GridRow[], index: number): boolean {
  const row = rows[index];
  if (!row || hasValues(row)) return false;
  const cells = filledCells(row);
  const numeric = valueColumns(rows, index).length;
  return (
    numeric > 0 &&
    numeric >= cells.length / 2 &&
    cells.every((cell) => cell.length <= 12 && !/^(n\/?a|null)$/i.test(cell))
  );
}

function hasValues(row: GridRow | undefined): boolean {
  return row !== undefined && filledCells(row).some((cell) => kindOf(cell) !== "text");
}

/** Whether a row names groups of the columns in the next: by merged cells, or because those names need it. */
function groupsNext(rows: readonly GridRow[], index: number, merges: readonly Merge[], { first }: Shape): boolean {
  const [row, next] = [rows[index], rows[index + 1]];
  if (!row || !next || !isAdjacent(row, next)) return false;
  if (filledCells(row).length === 1 && isFilled(row.cells[first])) return false;
  const names = filledCells(next);
  const fillsGaps = row.cells.some((cell, column) => isFilled(cell) && !isFilled(next.cells[column]));
  const isNeeded = new Set(names).size < names.length || (fillsGaps && row.cells.length === next.cells.length);
  return isNeeded || merges.some(({ top }) => top === row.line);
}

/** Whether merged cells show that the header goes on in the next row. */
function spansDown(rows: readonly GridRow[], index: number, merges: readonly Merge[]): boolean {
  const [row, next] = [rows[index], rows[index + 1]];
  if (!row || !next || !isAdjacent(row, next)) return false;
  return merges.some(({ top, bottom, left, right }) => {
    if (top > row.line || bottom < row.line) return false;
    const under = next.cells.slice(left, right + 1).filter(isFilled);
    return bottom > row.line || (under.length > 1 && !isData(rows, index + 1) && !hasValues(next));
  });
}

function isAdjacent(row: GridRow, next: GridRow | undefined): boolean {
  return next?.line === row.endLine + 1;
}
