import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { type ColumnSummary, MEANINGS, type TableSummary } from "@/nodes/discover/profile/report";
import { api } from "../../api";
import { formatPercent, formatType } from "../../format";
import { TypeIcon } from "../../grid/column-heading";
import { IMMUTABLE } from "../../grid/table-data";
import { FACT_HEADINGS, Facts } from "../../panel/profile-tab";
import { Badge } from "../../ui/badge";
import { Loaded } from "../../ui/loaded";
import { NamePicker } from "../../ui/name-picker";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import type { TabProps } from "../view";

const LAYOUT =
  "grid grid-cols-[minmax(0,4fr)_minmax(0,3fr)_8rem_4rem_minmax(0,4fr)_minmax(0,4fr)_minmax(0,3fr)_4rem] items-center gap-4 px-3";

/** One of the profiled tables: its keys, and a line for each column. */
export function Profiles({ result }: TabProps): ReactNode {
  const [name, setName] = useState<string>();
  const query = useQuery({
    ...api.inspect.profile.queryOptions({ result, table: name }, IMMUTABLE),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {({ tables, shown }) =>
        shown ? (
          <>
            <div className="flex h-9 shrink-0 items-center gap-2 overflow-hidden border-b px-2">
              <NamePicker
                label="Table"
                options={tables.map(({ table, rows }) => ({ name: table, note: count(rows, "row") }))}
                value={shown.table}
                onPick={setName}
              />
              <Overview {...shown} />
            </div>
            <Columns key={shown.table} columns={shown.columns} />
          </>
        ) : (
          <Empty>There are no tables to profile.</Empty>
        )
      }
    </Loaded>
  );
}

function Overview({ rows, columns, keys, comment }: TableSummary): ReactNode {
  return (
    <>
      <p className="shrink-0 px-1 text-muted text-xs tabular-nums">
        {count(rows, "row")}, {count(columns.length, "column")}
        {keys.length === 0 && ", no key"}
      </p>
      {keys.slice(0, 4).map((key) => (
        <Badge key={key.join()} tone="accent">
          <KeyRound size={11} role="img" aria-label="Candidate key" />
          <span className="max-w-48 truncate">{key.join(" + ")}</span>
        </Badge>
      ))}
      {comment && (
        <p title={comment} className="truncate text-muted text-xs">
          {comment}
        </p>
      )}
    </>
  );
}

function Columns({ columns }: { columns: readonly ColumnSummary[] }): ReactNode {
  const [shown, more] = useFirst(columns, 100);
  return (
    <Scroller>
      <table aria-label="Columns" className="block min-w-3xl tabular-nums">
        <thead className="sticky top-0 z-10 block border-b bg-surface">
          <tr className={clsx(LAYOUT, "h-6 text-left text-muted text-xs")}>
            {["Column", ...FACT_HEADINGS, "Patterns", "Key score"].map((heading) => (
              <th key={heading} scope="col" className="font-medium">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="block">
          {shown.map((column) => (
            <Line key={column.column} {...column} />
          ))}
        </tbody>
      </table>
      {more}
    </Scroller>
  );
}

function Line(summary: ColumnSummary): ReactNode {
  const { column, type, meaning, comment, patterns, keyScore } = summary;
  return (
    <tr className={clsx(LAYOUT, "h-11.5 border-b")}>
      <th scope="row" className="text-left font-medium">
        <div title={comment ? `${column}: ${comment}` : column} className="truncate">
          {column} <span className="font-normal text-muted text-xs">{comment}</span>
        </div>
        <div title={formatType(type)} className="flex items-center gap-1 font-normal text-muted text-xs">
          <TypeIcon type={type} />
          <span className="truncate">{meaning ? MEANINGS[meaning] : formatType(type)}</span>
        </div>
      </th>
      <Facts {...summary} />
      <td className="text-xs">
        {patterns.slice(0, 2).map(({ pattern, share }) => (
          <div key={pattern} className="flex justify-between gap-2">
            <span title={pattern} className="truncate font-mono">
              {pattern}
            </span>
            <span className="text-muted">{formatPercent(share)}</span>
          </div>
        ))}
      </td>
      <td>{keyScore.toFixed(2)}</td>
    </tr>
  );
}
