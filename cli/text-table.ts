const WIDEST_CELL = 60;

type Cell = string | number | null | undefined;

/** Users' text with its control characters made visible, so that it cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\s/g, " ").replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");
}

/** Rows in aligned columns, numbers to the right. Long cells are cut short, except in the last column. */
export function textTable(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const last = headings.length - 1;
  const lines = [headings, ...rows].map((row) => row.map((cell, place) => cellText(cell, place < last)));
  const columns = headings.map((_, place) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[place]?.length ?? 0), 0),
    isNumeric: rows.some((row) => typeof row[place] === "number"),
  }));
  return lines
    .map((line) =>
      columns
        .map(({ width, isNumeric }, place) => (line[place] ?? "")[isNumeric ? "padStart" : "padEnd"](width))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

function cellText(cell: Cell, mayCut: boolean): string {
  if (typeof cell === "number") return cell.toLocaleString("en-US", { maximumFractionDigits: 2 });
  const text = printable(cell ?? "");
  return mayCut && text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text;
}
