import { useQuery } from "@tanstack/react-query";
import { Fingerprint, X } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { type Filter, isFiltered, type TableView, TESTS, takesValue, WHOLE_TABLE } from "@/core/table-view";
import { count } from "@/core/words";
import type { TableAddress } from "@/server/results/find";
import { api } from "../api";
import { IconButton } from "../ui/button";
import { SearchInput } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { type CellExplainer, CellPane } from "./cell-pane";
import { Grid, type StoredCell } from "./grid";
import type { CellPainter } from "./grid-row";
import { IMMUTABLE, shownColumns, type TableInfo, usePrefetchedRows, useTotal } from "./table-data";
import { TableDownload } from "./table-download";

const TYPING_PAUSE_MS = 250;

interface TableBrowserProps {
  address: TableAddress;
  /** The start of the toolbar. */
  leading?: ReactNode;
  /** What a click on a cell is good for, if there is an `explain`. */
  hint?: string;
  paint?: CellPainter;
  /** With one, a single click opens a cell. */
  explain?: CellExplainer;
  /** The search and filters to start with. */
  initialView?: TableView;
}

/** A stored table: the grid, with its search, filters and download, and the pane of the open cell. */
export function TableBrowser(props: TableBrowserProps): ReactNode {
  const query = useQuery(api.results.table.queryOptions(props.address, IMMUTABLE));
  usePrefetchedRows(props.address);
  // The table in view stays until the next is known, so that nothing flickers and no control loses the focus.
  const [shown, setShown] = useState<{ address: TableAddress; table: TableInfo }>();
  if (query.data && JSON.stringify(shown?.address) !== JSON.stringify(props.address)) {
    setShown({ address: props.address, table: query.data });
  }
  return (
    <Loaded query={{ data: query.error ? undefined : shown, error: query.error }}>
      {(table) => <Browser {...props} {...table} />}
    </Loaded>
  );
}

interface ViewProps {
  view: TableView;
  onView(view: TableView): void;
}

function Browser({
  address,
  table,
  leading,
  hint,
  paint,
  explain,
  initialView = WHOLE_TABLE,
}: TableBrowserProps & { table: TableInfo }): ReactNode {
  const [withOrigin, setWithOrigin] = useState(false);
  const [view, onView] = useState(initialView);
  const [cell, setCell] = useState<StoredCell>();
  const [isOpen, setOpen] = useState(false);
  // A rerun that gives the same columns keeps the view, the scroll position and the open cell. Another table does not.
  const shape = JSON.stringify([table.name, table.columns]);
  const [keptFor, setKeptFor] = useState(shape);
  if (keptFor !== shape) {
    setKeptFor(shape);
    onView(WHOLE_TABLE);
    setOpen(false);
  }
  const columns = useMemo(() => shownColumns(table, withOrigin), [table, withOrigin]);
  const total = useTotal(address, table.rows, view);
  return (
    <div className="flex min-h-0 min-w-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-2 py-1">
          {leading}
          <p role="status" className="whitespace-nowrap px-1 text-muted text-xs tabular-nums">
            {isFiltered(view) && `${total?.toLocaleString("en-US") ?? "…"} of `}
            {count(table.rows, "row")}, {count(table.columns.length, "column")}
          </p>
          <Filters view={view} onView={onView} />
          <p className="w-0 flex-1 truncate text-right text-muted text-xs">{!isOpen && hint}</p>
          <Search key={shape} view={view} onView={onView} />
          <IconButton
            label="Show each row's source and key"
            icon={Fingerprint}
            aria-pressed={withOrigin}
            className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => setWithOrigin(!withOrigin)}
          />
          <TableDownload address={address} rows={table.rows} withOrigin={withOrigin} />
        </div>
        <Grid
          key={shape}
          address={address}
          label={table.name}
          columns={columns}
          total={total}
          view={view}
          paint={paint}
          onView={onView}
          onCell={setCell}
          onOpen={(how) => (how !== "click" || explain) && setOpen(how !== "close")}
        />
      </div>
      {isOpen && cell && <CellPane address={address} cell={cell} explain={explain} onClose={() => setOpen(false)} />}
    </div>
  );
}

function Search({ view, onView }: ViewProps): ReactNode {
  const [search, setSearch] = useState(view.search);
  useEffect(() => {
    if (search === view.search) return;
    const timer = setTimeout(() => onView({ ...view, search }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search, view, onView]);
  return (
    <SearchInput
      label="Search rows"
      placeholder="Search"
      className="w-20 max-w-36 grow-100"
      value={search}
      onSearch={setSearch}
    />
  );
}

/** A chip for each filter, which removes it. */
export function Filters({ view, onView }: ViewProps): ReactNode {
  const describe = ({ column, test, value }: Filter): string =>
    `${column} ${TESTS[test]}${takesValue(test) ? ` ${value || "empty"}` : ""}`;
  return [...new Set(view.filters.map(describe))].map((words) => (
    <button
      key={words}
      type="button"
      aria-label={`Remove the filter: ${words}`}
      className="flex h-6 max-w-56 items-center gap-1 rounded-full bg-accent-soft pr-1.5 pl-2.5 text-accent text-xs"
      onClick={() => onView({ ...view, filters: view.filters.filter((filter) => describe(filter) !== words) })}
    >
      <span className="truncate">{words}</span>
      <X size={12} aria-hidden className="shrink-0" />
    </button>
  ));
}
