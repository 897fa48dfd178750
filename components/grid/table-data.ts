import { usePrefetchQuery, useQueries, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Column, KEY, SOURCE } from "@/core/table";
import { isFiltered, type TableView, WHOLE_TABLE } from "@/core/table-view";
import type { TableAddress } from "@/server/results/find";
import type { ColumnProfile } from "@/server/results/profile";
import { api, type Outputs } from "../api";
import { useSettled } from "../ui/use-settled";
import { range } from "./geometry";
import type { Place, Rectangle } from "./selection";

const TILE_ROWS = 200;
const TILE_COLUMNS = 40;
const ROWS_AHEAD = 40;
const PROFILED_TOGETHER = 4;
const LONGEST_CELL = 300;
/** While the scroll bar is being dragged, the rows that fly past are not fetched. */
const SETTLE_MS = 40;

/** For queries about a stored result, which never changes. One that nobody waits for any more is interrupted. */
export const IMMUTABLE = { staleTime: Number.POSITIVE_INFINITY, gcTime: 60_000, trpc: { abortOnUnmount: true } };

export type TableInfo = Outputs["results"]["table"];

export function shownColumns(table: TableInfo, withOrigin: boolean): Column[] {
  return [...table.columns, ...(withOrigin ? [SOURCE, KEY] : []).map((name) => ({ name, type: "VARCHAR" }))];
}

type Page = Outputs["results"]["page"];

type TileInput = TableAddress & Rectangle & { view: TableView; longestCell: number };

function tileInput(address: TableAddress, view: TableView, { row, column }: Place): TileInput {
  const firstColumn = column * TILE_COLUMNS;
  return {
    ...address,
    view,
    offset: row * TILE_ROWS,
    limit: TILE_ROWS,
    firstColumn,
    endColumn: firstColumn + TILE_COLUMNS,
    longestCell: LONGEST_CELL,
  };
}

/** Asks for a table's first rows while its columns are still on their way. */
export function usePrefetchedRows(address: TableAddress): void {
  usePrefetchQuery(api.results.page.queryOptions(tileInput(address, WHOLE_TABLE, { row: 0, column: 0 }), IMMUTABLE));
}

/** How many rows a view has; undefined until that is known. */
export function useTotal(address: TableAddress, rows: number, view: TableView): number | undefined {
  const first = tileInput(address, view, { row: 0, column: 0 });
  const { data } = useQuery(api.results.page.queryOptions(first, { ...IMMUTABLE, enabled: isFiltered(view) }));
  return isFiltered(view) ? data?.total : rows;
}

export interface Cells {
  /** Undefined while it is on its way. */
  at(place: Place): string | null | undefined;
  /** If the node changed this cell: what it was, and why. */
  change(place: Place): string | undefined;
  /** A row's place in the stored table. */
  position(row: number): number | undefined;
  /** Some of a column's cells, if any have arrived. */
  sample(column: number): (string | null | undefined)[] | undefined;
  readonly loading: boolean;
  readonly error?: string;
}

/** The cells in and near a rectangle, fetched in tiles. */
export function useCells(address: TableAddress, view: TableView, visible: Rectangle, total: number): Cells {
  const { offset, limit, firstColumn, endColumn } = visible;
  const end = Math.max(1, Math.min(total, offset + limit + ROWS_AHEAD));
  const tiles = range(Math.floor(Math.max(0, offset - ROWS_AHEAD) / TILE_ROWS), Math.ceil(end / TILE_ROWS)).flatMap(
    (row) =>
      range(Math.floor(firstColumn / TILE_COLUMNS), Math.ceil(endColumn / TILE_COLUMNS)).map((column) => ({
        row,
        column,
      })),
  );
  const settled = useSettled(tiles[0]?.row ?? 0, SETTLE_MS);
  const queries = useQueries({
    queries: tiles.map((tile) =>
      api.results.page.queryOptions(tileInput(address, view, tile), {
        ...IMMUTABLE,
        enabled: Math.abs(tile.row - settled) <= 2,
      }),
    ),
  });
  const page = (holds: (tile: Place) => boolean): Page | undefined =>
    queries.find(({ data }, index) => data && holds(tiles[index] as Place))?.data;
  const inRow = (tile: Place, row: number): boolean => tile.row === Math.floor(row / TILE_ROWS);
  const inColumn = (tile: Place, column: number): boolean => tile.column === Math.floor(column / TILE_COLUMNS);
  return {
    at: ({ row, column }) =>
      page((tile) => inRow(tile, row) && inColumn(tile, column))?.rows[row % TILE_ROWS]?.cells[column % TILE_COLUMNS],
    change: ({ row, column }) => page((tile) => inRow(tile, row))?.rows[row % TILE_ROWS]?.changed?.[column],
    position: (row) => page((tile) => inRow(tile, row))?.rows[row % TILE_ROWS]?.position,
    sample: (column) => page((tile) => inColumn(tile, column))?.rows.map(({ cells }) => cells[column % TILE_COLUMNS]),
    loading: queries.some(({ isPending }) => isPending),
    error: queries.find(({ error }) => error)?.error?.message,
  };
}

/** By column name: the profiles of a stretch of columns, as they arrive. */
export function useProfiles(
  address: TableAddress,
  { firstColumn, endColumn }: Pick<Rectangle, "firstColumn" | "endColumn">,
  enabled: boolean,
): Map<string, ColumnProfile> {
  const groups = range(Math.floor(firstColumn / PROFILED_TOGETHER), Math.ceil(endColumn / PROFILED_TOGETHER));
  const [busyWith, setBusyWith] = useState<number>();
  const queries = useQueries({
    queries: groups.map((group) =>
      api.results.profile.queryOptions(
        { ...address, firstColumn: group * PROFILED_TOGETHER, endColumn: (group + 1) * PROFILED_TOGETHER },
        { ...IMMUTABLE, gcTime: 30 * 60_000, enabled: enabled && group === busyWith },
      ),
    ),
  });
  // One at a time: a browser has six connections, and pages of rows must not queue behind profiles.
  const next = groups[queries.findIndex(({ isPending }) => isPending)];
  if (next !== busyWith) setBusyWith(next);
  return new Map(queries.flatMap(({ data = [] }) => data.map((profile) => [profile.column, profile] as const)));
}
