import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { CellOrigin, ColumnMakeUp, EnrichReport } from "@/nodes/discover/enrich/report";
import { api } from "../../api";
import { seriesColour } from "../../charts/colours";
import { IMMUTABLE } from "../../grid/table-data";
import { Figures } from "../../ui/figures";
import { Listing } from "../../ui/listing";
import { Loaded } from "../../ui/loaded";
import { Scroller } from "../../ui/scroller";
import { Reported, Section } from "../layout";
import type { CellProps, TabProps } from "../view";

const HOW: Record<CellOrigin["how"], string> = {
  start: "It is the starting record's own value.",
  path: "It was reached by these joins:",
  gap: "The path had no value here. The gap was filled by these joins:",
};

/** The record that an enriched cell was taken from, and the joins that led there. */
export function EnrichedCell({ result, column, row }: CellProps): ReactNode {
  const query = useQuery(
    api.inspect.enrichedCell.queryOptions({ result, column, row: row.get("_key") ?? "" }, IMMUTABLE),
  );
  if (column === "_key" || column === "_source") return <p className="wrap-anywhere">{row.get(column)}</p>;
  return (
    <Loaded query={query}>
      {(origin) =>
        origin ? (
          <section aria-label="Origin" className="wrap-anywhere flex flex-col gap-2">
            <p className="whitespace-pre-wrap font-semibold">{row.get(column)}</p>
            <p>
              From <b className="font-medium">{origin.table_column}</b> of <b className="font-medium">{origin.table}</b>
              , record {origin.key}
              {origin.source !== origin.table && ` of ${origin.source}`}.
            </p>
            <p className="text-muted text-xs">{HOW[origin.how]}</p>
            {origin.route && (
              <p className="whitespace-pre-line rounded bg-raised px-2 py-1 text-xs">
                {origin.route.replaceAll(", ", ",\n")}
              </p>
            )}
          </section>
        ) : (
          <p className="text-muted">
            No table on this row's path has a value here, and none beside it has one without a conflict.
          </p>
        )
      }
    </Loaded>
  );
}

/** What each path gave, and which tables filled each column. */
export function EnrichSources({ result }: TabProps): ReactNode {
  return (
    <Reported<EnrichReport> result={result}>
      {({ paths, merged, unmatched, rows, dropped, columns }) => {
        const tables = [...new Set(columns.flatMap(({ feeds }) => feeds.map(({ table }) => table)))];
        return (
          <div className="flex min-h-0 flex-1">
            <Scroller className="flex w-88 shrink-0 flex-col gap-3 border-r p-3">
              <Figures figures={{ Rows: rows, Merged: merged, "No match": unmatched, "Filtered out": dropped }} />
              <Section title="Paths followed">
                {paths.map((path) => (
                  <p key={path.route} className="wrap-anywhere text-xs">
                    {path.route} <span className="whitespace-nowrap text-muted">{count(path.rows, "row")}</span>
                  </p>
                ))}
              </Section>
            </Scroller>
            <Scroller>
              <Listing label="Columns" columns={{ Column: "w-40", Filled: "w-44", From: "" }}>
                {columns.map((column) => (
                  <Filled key={column.name} {...column} rows={rows} tables={tables} />
                ))}
              </Listing>
            </Scroller>
          </div>
        );
      }}
    </Reported>
  );
}

function Filled({ name, feeds, rows, tables }: ColumnMakeUp & { rows: number; tables: readonly string[] }): ReactNode {
  const colourOf = (table: string): string => seriesColour(tables.indexOf(table));
  return (
    <tr>
      <td title={name} className="truncate">
        {name}
      </td>
      <td>
        <div aria-hidden className="flex h-2 overflow-hidden rounded-full bg-line">
          {feeds.map(({ table, cells }) => (
            <span key={table} style={{ width: `${(100 * cells) / rows}%`, background: colourOf(table) }} />
          ))}
        </div>
      </td>
      <td>
        <div className="flex flex-wrap gap-x-3 text-xs">
          {feeds.length === 0 && <span className="text-muted">No table has a value</span>}
          {feeds.map(({ table, cells, isGap }) => (
            <span key={table} className="flex min-w-0 items-center gap-1">
              <span className="size-2 shrink-0 rounded-xs" style={{ background: colourOf(table) }} />
              <span className="truncate">{table}</span>
              <span className="whitespace-nowrap text-muted">{count(cells, isGap ? "gap" : "cell")}</span>
            </span>
          ))}
        </div>
      </td>
    </tr>
  );
}
