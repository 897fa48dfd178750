import { useQuery } from "@tanstack/react-query";
import { Route, Waypoints } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { api, type Outputs } from "../api";
import { TableBrowser } from "../grid/table-browser";
import { HitListing } from "../node-views/discover/hits";
import { Button } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty, Notice } from "../ui/notice";
import { Scroller } from "../ui/scroller";
import { TabTrigger } from "../ui/tab";
import { AddToCanvas } from "./add-to-canvas";
import { ColumnCards } from "./column-cards";
import { JoinList } from "./join-list";
import { NoteEditor } from "./note-editor";
import { usePlace } from "./place";
import { TableLink } from "./table-link";
import { UNTIL_CHANGED } from "./use-status";

export type TableEntry = Outputs["catalogue"]["table"];

const PANE = "min-h-0 flex-1 flex-col outline-none data-[state=active]:flex";

export function TablePage(): ReactNode {
  const [{ source, table }] = usePlace();
  const { data, error } = useQuery(api.catalogue.table.queryOptions({ source, table }, UNTIL_CHANGED));
  // A table that has left the catalogue is not shown as if it were still there.
  const isGone = error?.data?.code === "NOT_FOUND";
  return <Loaded query={{ data: isGone ? undefined : data, error }}>{(entry) => <Entry entry={entry} />}</Loaded>;
}

export function describeEntry({ profile: { rows, columns, keys }, origin }: TableEntry): string {
  const parts = [origin?.file, origin?.sheet, count(rows, "row"), count(columns.length, "column")];
  return [...parts, keys[0] && `key ${keys[0].join(" + ")}`].filter(Boolean).join(" · ");
}

function Entry({ entry }: { entry: TableEntry }): ReactNode {
  const [{ tab, column, word }, go] = usePlace();
  const { profile, result, origin, joins } = entry;
  const { table } = profile;
  const tabs = [
    ["columns", "Columns", profile.columns.length],
    ["rows", "Rows", profile.rows],
    ["joins", "Joins", joins.filter(({ join }) => join).length],
    ["similar", "Similar tables", undefined],
  ] as const;
  const filters = word ? [{ column, test: "contains" as const, value: word }] : [];
  return (
    <Tabs.Root asChild value={tab} onValueChange={(picked) => go({ tab: picked }, "replace")}>
      <section aria-label={table} className="flex min-w-0 flex-1 flex-col">
        <div className="flex flex-col gap-1 border-b bg-surface px-4 pt-3">
          <div className="flex items-start gap-2">
            <div className="min-w-0 flex-1">
              <h2 title={table} className="truncate font-semibold text-lg">
                {table}
              </h2>
              <p className="truncate text-muted text-xs tabular-nums">{describeEntry(entry)}</p>
            </div>
            <Button icon={Waypoints} onClick={() => go({ view: "graph", around: table })}>
              Show in graph
            </Button>
            <Button icon={Route} onClick={() => go({ view: "paths", from: table })}>
              Paths from here
            </Button>
            <AddToCanvas tables={[table]} />
          </div>
          <NoteEditor entry={entry} column={null} comment={profile.comment} />
          {origin && origin.warnings.length > 0 && (
            <Notice tone="warn" className="line-clamp-3 text-xs">
              {origin.warnings.join(" ")}
            </Notice>
          )}
          <Tabs.List aria-label="Views of the table" className="-ml-2.5 flex h-9">
            {tabs.map(([value, title, size]) => (
              <TabTrigger key={value} value={value}>
                {title}{" "}
                <span className="font-normal text-muted text-xs tabular-nums">{size?.toLocaleString("en-US")}</span>
              </TabTrigger>
            ))}
          </Tabs.List>
        </div>
        <Tabs.Content value="columns" tabIndex={-1} className={PANE}>
          <ColumnCards entry={entry} />
        </Tabs.Content>
        <Tabs.Content value="rows" tabIndex={-1} className={`${PANE} bg-surface`}>
          <TableBrowser key={`${column} ${word}`} address={{ result, table }} initialView={{ search: "", filters }} />
        </Tabs.Content>
        <Tabs.Content value="joins" tabIndex={-1} className={`${PANE} bg-surface`}>
          <JoinList table={table} joins={joins} />
        </Tabs.Content>
        <Tabs.Content value="similar" tabIndex={-1} className={`${PANE} bg-surface`}>
          <Similar />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}

function Similar(): ReactNode {
  const [{ source, table }] = usePlace();
  const query = useQuery(api.catalogue.similar.queryOptions({ source, table, side: "union" }, UNTIL_CHANGED));
  return (
    <Loaded query={query}>
      {({ hits, total }) =>
        total === 0 ? (
          <Empty>No other table has enough of these columns to be stacked on this one.</Empty>
        ) : (
          <Scroller>
            <p className="px-4 pt-3 text-muted text-xs">
              {count(total, "table")} could be stacked on this one in a union.
              {total > hits.length && ` These are the best ${hits.length}.`}
            </p>
            <HitListing hits={hits} sides={[]} nameOf={(name) => <TableLink table={name} />} />
          </Scroller>
        )
      }
    </Loaded>
  );
}
