import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type ExampleRow = Readonly<Record<string, string | number>>;

/** For cells with no quotes or line ends in them. */
export function csvText(rows: readonly ExampleRow[]): string {
  const line = (cells: readonly (string | number)[]): string =>
    `${cells.map((cell) => (String(cell).includes(",") ? `"${cell}"` : cell)).join(",")}\n`;
  return [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map(line).join("");
}

/** Writes files, by their paths inside an example's folder. */
export function writeExample(name: string, files: Readonly<Record<string, string>>): void {
  for (const [file, content] of Object.entries(files)) {
    const path = join("examples", name, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
