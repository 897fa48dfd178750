import { clamp } from "./geometry";

/** The row of the column headings. */
export const HEADER = -1;

export interface Place {
  readonly row: number;
  readonly column: number;
}

/** The rectangle between two corners. The keys move `focus`. */
export interface Selection {
  readonly anchor: Place;
  readonly focus: Place;
}

export interface Rectangle {
  readonly offset: number;
  readonly limit: number;
  readonly firstColumn: number;
  readonly endColumn: number;
}

export function rectangleOf({ anchor, focus }: Selection): Rectangle {
  return {
    offset: Math.min(anchor.row, focus.row),
    limit: Math.abs(anchor.row - focus.row) + 1,
    firstColumn: Math.min(anchor.column, focus.column),
    endColumn: Math.max(anchor.column, focus.column) + 1,
  };
}

export function covers({ offset, limit, firstColumn, endColumn }: Rectangle, { row, column }: Place): boolean {
  return row >= offset && row < offset + limit && column >= firstColumn && column < endColumn;
}

/** The selection after a move to `focus`, which either stretches it or starts it anew. Headings are never in a stretch. */
export function pointedAt(selection: Selection | undefined, focus: Place, extend: boolean): Selection {
  const stretches = extend && selection && selection.anchor.row !== HEADER && focus.row !== HEADER;
  return { anchor: stretches ? selection.anchor : focus, focus };
}

interface Stroke {
  readonly key: string;
  /** Ctrl or Cmd: to the table's edge. */
  readonly far: boolean;
  /** Shift. */
  readonly extend: boolean;
}

/** The selection after a key, as in a spreadsheet; undefined if the key moves nothing. */
export function afterKey(
  selection: Selection,
  { key, far, extend }: Stroke,
  size: { rows: number; columns: number; pageRows: number },
): Selection | undefined {
  const { row, column } = selection.focus;
  const step = far ? Number.POSITIVE_INFINITY : 1;
  const [lastRow, lastColumn] = [size.rows - 1, size.columns - 1];
  const targets: Record<string, Place> = {
    ArrowUp: { row: far || extend ? Math.max(0, row - step) : row - 1, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: Math.max(0, row - size.pageRows), column },
    PageDown: { row: row + size.pageRows, column },
    Home: { row: far ? 0 : row, column: 0 },
    End: { row: far ? lastRow : row, column: lastColumn },
  };
  const target = targets[key];
  if (!target) return undefined;
  const moved = { row: clamp(target.row, HEADER, lastRow), column: clamp(target.column, 0, lastColumn) };
  return pointedAt(selection, moved, extend);
}
