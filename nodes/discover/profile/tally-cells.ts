import type { ColumnFigures } from "@/core/column-figures";
import { kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import { isMeasured } from "@/core/table-view";
import { binLayout, COMMONEST, LONGEST_VALUE } from "@/engine/column-figures";
import type { Tally } from "./tally";

interface Entry {
  readonly text: string;
  readonly point: number;
  rows: number;
}

/** What `countColumn` would find in these cells. `seconds` go with the cells of a date. */
export function tallyCells(
  { name, type }: Column,
  cells: readonly (string | null)[],
  seconds: readonly (string | null)[] | null,
): Tally {
  const measured = isMeasured(type);
  const byText = new Map<string, Entry>();
  let filled = 0;
  for (let row = 0; row < cells.length; row++) {
    const text = cells[row] ?? null;
    if (text === null) continue;
    filled++;
    const entry = byText.get(text);
    if (entry) entry.rows++;
    else byText.set(text, { text, rows: 1, point: measured ? Number(seconds?.[row] ?? text) : 0 });
  }
  const entries = [...byText.values()].sort((a, b) => rank(a) - rank(b) || (a.text < b.text ? -1 : 1));
  const finite = measured ? entries.filter(({ point }) => Number.isFinite(point)) : [];
  return {
    figures: {
      column: name,
      rows: cells.length,
      nulls: cells.length - filled,
      empty: byText.get("")?.rows ?? 0,
      distinct: entries.length,
      least: entries[0] ? shortened(entries[0]) : null,
      greatest: entries[0] ? shortened(entries.at(-1) as Entry) : null,
      mean: kindOf(type) === "number" ? meanOf(finite) : null,
      commonest: entries
        .toSorted((a, b) => b.rows - a.rows)
        .slice(0, COMMONEST)
        .map((entry) => ({ value: shortened(entry), rows: entry.rows })),
      bins: histogram(finite, type),
    },
    cells,
    values: entries.map(({ text }) => text),
    counts: entries.map(({ rows }) => rows),
    points: measured ? entries.map(({ point }) => point) : null,
  };
}

/** Infinities, and "not a number" after them, are spelled in words, and sort at the ends. */
function rank({ point, text }: Entry): number {
  if (!Number.isNaN(point)) return point;
  return text.startsWith("-inf") ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
}

function shortened({ text }: Entry): string {
  return text.length <= LONGEST_VALUE ? text : [...text.slice(0, 2 * LONGEST_VALUE)].slice(0, LONGEST_VALUE).join("");
}

function meanOf(entries: readonly Entry[]): number | null {
  const mean =
    entries.reduce((sum, { point, rows }) => sum + point * rows, 0) / entries.reduce((sum, { rows }) => sum + rows, 0);
  return Number.isFinite(mean) ? mean : null;
}

function histogram(entries: readonly Entry[], type: string): ColumnFigures["bins"] {
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return [];
  const { size, width } = binLayout(last.point / 2 - first.point / 2, type);
  const bins = Array.from({ length: size }, () => ({ least: "", greatest: "", rows: 0 }));
  for (const { text, point, rows } of entries) {
    const bin = bins[Math.min(size - 1, Math.floor((point / 2 - first.point / 2) / width))];
    if (!bin) continue;
    bin.least ||= text;
    bin.greatest = text;
    bin.rows += rows;
  }
  return bins;
}
