/** A record of delimited text, or a row of a sheet. An empty cell is `""`. */
export interface GridRow {
  /** Where it starts and ends, counting from 1. They differ when a cell of delimited text holds a line end. */
  readonly line: number;
  readonly endLine: number;
  readonly cells: readonly string[];
  /** Delimited text as written. A sheet's row has none, and can be of any length without being wrong. */
  readonly text?: string;
  /** Why it could not be parsed. */
  readonly fault?: string;
}

/** Merged cells: lines count from 1, columns from 0, and both ends are included. */
export interface Merge {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== "";
}

export function filledCells({ cells }: GridRow): string[] {
  return cells.filter(isFilled);
}

export function isBlank(row: GridRow): boolean {
  return row.fault === undefined && !row.cells.some(isFilled);
}

export function kindOf(cell: string): "number" | "date" | "text" {
  const text = cell.trim();
  if (/^(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{1,2}[- ][a-z]{3,9}[- ]\d{2,4})([ T]\d.*)?$/i.test(text)) return "date";
  return /^[-+−(]?[$€£]?\.?\d[\d.,' ]*([eE][-+]?\d+)?[%)]?$/.test(text) ? "number" : "text";
}

/** The most frequent value; of several, the one that comes first. */
export function commonest<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
