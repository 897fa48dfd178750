import { useQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { type ReactNode, useRef } from "react";
import type { Column } from "@/core/table";
import { count } from "@/core/words";
import type { ColumnProfile } from "@/server/results/profile";
import { api } from "../api";
import { Histogram } from "../charts/histogram";
import { formatStatistic, formatType } from "../format";
import { CellValue } from "../grid/cell-value";
import { TypeIcon } from "../grid/column-heading";
import { IMMUTABLE, type TableInfo, useProfiles } from "../grid/table-data";
import { Loaded } from "../ui/loaded";
import { ShareMeter } from "../ui/meter";
import type { Chosen } from "./table-choice";

const ROW_HEIGHT = 46;
const LAYOUT =
  "grid grid-cols-[minmax(0,3fr)_minmax(0,3fr)_11rem_5rem_minmax(0,4fr)_minmax(0,4fr)] items-center gap-5 px-3";
export const FACT_HEADINGS = ["Values", "Filled", "Distinct", "Range", "Commonest"];

/** A line for each column: its spread, nulls, distinct values, range and commonest values. */
export function ProfileTab(props: Chosen): ReactNode {
  const query = useQuery(api.results.table.queryOptions(props.address, IMMUTABLE));
  return <Loaded query={query}>{(table) => <Profiles {...props} table={table} />}</Loaded>;
}

function Profiles({ address, pickers, table: { rows, columns } }: Chosen & { table: TableInfo }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 2,
  });
  const items = list.getVirtualItems();
  const profiles = useProfiles(
    address,
    { firstColumn: items[0]?.index ?? 0, endColumn: (items.at(-1)?.index ?? -1) + 1 },
    true,
  );
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-2 border-b px-2">
        {pickers}
        <p className="px-1 text-muted text-xs tabular-nums">
          {count(rows, "row")}, {count(columns.length, "column")}
        </p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div ref={scroller} tabIndex={0} className="min-h-0 flex-1 overflow-auto">
        <table aria-label="Profile" aria-rowcount={columns.length + 1} className="block min-w-3xl tabular-nums">
          <thead className="sticky top-0 z-10 block border-b bg-surface">
            <tr className={clsx(LAYOUT, "h-6 text-left text-muted text-xs")}>
              {["Column", ...FACT_HEADINGS].map((heading) => (
                <th key={heading} scope="col" className="font-medium">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="relative block" style={{ height: list.getTotalSize() }}>
            {items.map(({ index, start }) => {
              const column = columns[index] as Column;
              const profile = profiles.get(column.name);
              return (
                <tr
                  key={column.name}
                  aria-rowindex={index + 2}
                  className={clsx(LAYOUT, "absolute inset-x-0 border-b")}
                  style={{ top: start, height: ROW_HEIGHT }}
                >
                  <th scope="row" className="text-left font-medium">
                    <div title={column.name} className="truncate">
                      {column.name}
                    </div>
                    <div className="flex items-center gap-1 font-normal text-muted text-xs">
                      <TypeIcon type={column.type} />
                      <span className="truncate">{formatType(column.type)}</span>
                    </div>
                  </th>
                  {profile ? <Facts {...profile} /> : <td className="text-muted text-xs">Counting…</td>}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </>
  );
}

/** The cells of a column's line, under `FACT_HEADINGS`. */
export function Facts(profile: ColumnProfile): ReactNode {
  const { rows, nulls, empty, distinct, least, greatest, mean, commonest } = profile;
  const filled = rows === 0 ? 0 : (rows - nulls - empty) / rows;
  const repeated = commonest.filter((value) => value.rows > 1).slice(0, 2);
  return (
    <>
      <td>
        <Histogram profile={profile} className="h-8" />
      </td>
      <td>
        <ShareMeter label="Filled" share={filled} />
        <div className="truncate text-muted text-xs">
          {nulls.toLocaleString("en-US")} null{empty > 0 && `, ${empty.toLocaleString("en-US")} empty`}
        </div>
      </td>
      <td>{distinct.toLocaleString("en-US")}</td>
      <td className="text-xs">
        {distinct > 0 && (
          <div title={`${least} to ${greatest}`} className={clsx("flex gap-x-1", mean === null && "flex-wrap")}>
            <span className="truncate">
              <CellValue value={least} />
            </span>
            <span className="truncate">
              <span className="text-muted">to</span> <CellValue value={greatest} />
            </span>
          </div>
        )}
        {mean !== null && <div className="truncate text-muted">mean {formatStatistic(mean)}</div>}
      </td>
      <td className="text-xs">
        {repeated.map(({ value, rows: times }) => (
          <div key={value} className="flex justify-between gap-2">
            <span className="truncate">
              <CellValue value={value} />
            </span>
            <span className="text-muted">{times.toLocaleString("en-US")}</span>
          </div>
        ))}
        {repeated.length === 0 && <span className="text-muted">{distinct > 0 ? "No value repeats" : "No values"}</span>}
      </td>
    </>
  );
}
