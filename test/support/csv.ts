/** Rows as the text of a plain CSV file. */
export function csvOf({ columns, rows }: { columns: readonly string[]; rows: readonly Record<string, unknown>[] }) {
  const line = (cells: readonly unknown[]) =>
    `${cells.map((cell) => (cell == null ? "" : `"${String(cell).replaceAll('"', '""')}"`)).join(",")}\n`;
  return [columns, ...rows.map((row) => columns.map((column) => row[column]))].map(line).join("");
}
