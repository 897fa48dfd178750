import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { TableAddress } from "@/server/results/find";
import { api } from "../api";
import { IconButton } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { CellValue } from "./cell-value";
import type { StoredCell } from "./grid";
import { IMMUTABLE } from "./table-data";

/** A cell with its whole row, `_source` and `_key` included. */
export interface OpenCell {
  readonly column: string;
  readonly row: ReadonlyMap<string, string | null>;
}

export type CellExplainer = (cell: OpenCell) => ReactNode;

interface CellPaneProps {
  address: TableAddress;
  cell: StoredCell;
  explain?: CellExplainer;
  onClose(): void;
}

/** Beside the grid: what the node has to say about one cell, or else its value in full. */
export function CellPane({ address, cell: { position, column }, explain, onClose }: CellPaneProps): ReactNode {
  const query = useQuery(api.results.rows.queryOptions({ ...address, offset: position, limit: 1 }, IMMUTABLE));
  return (
    <aside aria-label="Cell" className="flex w-96 max-w-1/2 shrink-0 flex-col border-l">
      <div className="flex h-8 shrink-0 items-center justify-between gap-2 border-b pr-1 pl-3">
        <h3 className="truncate font-semibold">{column}</h3>
        <IconButton label="Close the cell" icon={X} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div tabIndex={0} className="flex min-h-0 flex-1 flex-col gap-2.5 overflow-auto p-3">
        <Loaded query={query}>
          {({ columns, rows: [cells = []] }) => {
            const open = { column, row: new Map(columns.map((name, index) => [name, cells[index] ?? null])) };
            return explain?.(open) ?? <FullValue {...open} />;
          }}
        </Loaded>
      </div>
    </aside>
  );
}

function FullValue({ column, row }: OpenCell): ReactNode {
  const value = row.get(column) ?? null;
  return (
    <>
      <p className="wrap-anywhere whitespace-pre-wrap">{value?.trim() ? value : <CellValue value={value} />}</p>
      <p className="wrap-anywhere text-muted text-xs">
        {value ? `${count([...value].length, "character")}, in` : "In"} record {row.get("_key")} of {row.get("_source")}
      </p>
    </>
  );
}
