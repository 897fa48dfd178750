import { useState } from "react";
import type { Column } from "@/core/table";
import { fittedWidth, NARROWEST_COLUMN } from "./geometry";
import type { Cells } from "./table-data";

export interface ColumnWidths {
  readonly widths: readonly number[];
  /** Whether any cells have arrived yet. */
  readonly hasFitted: boolean;
  /** Call while rendering. A column is fitted once, when its first cells arrive, so nothing shifts while scrolling. */
  fitNew(inView: readonly (Column & { index: number })[], cells: Cells): void;
  /** Without a width, the column is fitted again. */
  resize(name: string, width?: number): void;
}

export function useWidths(columns: readonly Column[]): ColumnWidths {
  const [known, setKnown] = useState<ReadonlyMap<string, number>>(new Map());
  return {
    widths: columns.map((column) => known.get(column.name) ?? fittedWidth(column, [])),
    hasFitted: known.size > 0,
    fitNew(inView, cells) {
      const fitted = inView.flatMap((column) => {
        const sample = known.has(column.name) ? undefined : cells.sample(column.index);
        return sample ? [[column.name, fittedWidth(column, sample)] as const] : [];
      });
      if (fitted.length > 0) setKnown(new Map([...known, ...fitted]));
    },
    resize(name, width) {
      const next = new Map(known);
      if (width === undefined) next.delete(name);
      else next.set(name, Math.max(NARROWEST_COLUMN, width));
      setKnown(next);
    },
  };
}
