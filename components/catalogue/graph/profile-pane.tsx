import { useQuery } from "@tanstack/react-query";
import { Crosshair, Table2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../../api";
import { Button, IconButton } from "../../ui/button";
import { Loaded } from "../../ui/loaded";
import { Segmented } from "../../ui/segmented";
import { AddToCanvas } from "../add-to-canvas";
import { ColumnCards } from "../column-cards";
import { JoinList } from "../join-list";
import { tablePage, usePlace } from "../place";
import { describeEntry } from "../table-page";
import { UNTIL_CHANGED } from "../use-status";

/** The profile and the joins of the table that is picked in the graph. */
export function ProfilePane({ onClose }: { onClose(): void }): ReactNode {
  const [{ source, table, around }, go] = usePlace();
  const query = useQuery(api.catalogue.table.queryOptions({ source, table }, UNTIL_CHANGED));
  const [shown, setShown] = useState<"columns" | "joins">("columns");
  const options = [
    { value: "columns", title: "Columns", count: query.data?.profile.columns.length },
    { value: "joins", title: "Joins", count: query.data?.joins.filter(({ join }) => join).length },
  ] as const;
  return (
    <aside aria-label={`Profile of ${table}`} className="flex w-96 shrink-0 flex-col border-l bg-surface">
      <div className="flex flex-col gap-2 border-b p-3">
        <div className="flex items-start gap-2">
          <div className="min-w-0 flex-1">
            <h2 className="wrap-anywhere font-semibold text-base">{table}</h2>
            <p className="truncate text-muted text-xs tabular-nums">{query.data && describeEntry(query.data)}</p>
          </div>
          <IconButton label="Close the profile" icon={X} onClick={onClose} />
        </div>
        <div className="flex gap-1.5">
          <Button icon={Table2} onClick={() => go(tablePage(table))}>
            Open
          </Button>
          <Button icon={Crosshair} disabled={around === table} onClick={() => go({ around: table })}>
            Centre here
          </Button>
          <AddToCanvas tables={[table]} />
        </div>
        <div className="flex">
          <Segmented label="Shown" options={options} value={shown} onPick={setShown} />
        </div>
      </div>
      <Loaded query={query}>
        {(entry) =>
          shown === "columns" ? <ColumnCards entry={entry} /> : <JoinList table={table} joins={entry.joins} />
        }
      </Loaded>
    </aside>
  );
}
