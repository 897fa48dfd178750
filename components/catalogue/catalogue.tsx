"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { BookText, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { api, type Outputs } from "../api";
import { Button, IconButton } from "../ui/button";
import { DownloadMenu } from "../ui/download-menu";
import { Select } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Empty, Notice } from "../ui/notice";
import { Segmented } from "../ui/segmented";
import { Spinner } from "../ui/spinner";
import { Finder } from "./finder";
import { JoinGraph } from "./graph/join-graph";
import { Overview } from "./overview";
import { Paths } from "./paths";
import { startOf, usePlace } from "./place";
import { TablePage } from "./table-page";
import { type Status, UNTIL_CHANGED, useStatus } from "./use-status";

export type ListedTable = Outputs["catalogue"]["tables"][number];

const VIEWS = [
  { value: "tables", title: "Tables" },
  { value: "graph", title: "Join graph" },
  { value: "paths", title: "Paths" },
];

export function Catalogue(): ReactNode {
  const [{ source, view }, go] = usePlace();
  const status = useStatus(source);
  const refresh = useMutation(api.catalogue.refresh.mutationOptions({ onSuccess: () => status.refetch() }));
  const { refreshing, tables } = status.data ?? {};
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-3 border-b bg-surface px-3">
        <h1 className="font-semibold text-base">Catalogue</h1>
        <SourcePicker />
        <Segmented label="View" options={VIEWS} value={view} onPick={(picked) => go({ view: picked })} />
        <p role="status" className="flex min-w-0 flex-1 items-center justify-end gap-2 text-muted text-xs tabular-nums">
          {refreshing && <Spinner label="Refreshing" />}
          <span className="truncate">{refreshing ?? (tables ? count(tables, "table") : "")}</span>
        </p>
        <IconButton
          label="Read the tables again"
          icon={RefreshCw}
          disabled={Boolean(refreshing)}
          onClick={() => refresh.mutate({ source })}
        />
        <DictionaryMenu source={source} disabled={!tables} />
      </div>
      <Loaded query={status}>{(known) => <Contents key={source} status={known} />}</Loaded>
    </>
  );
}

function SourcePicker(): ReactNode {
  const [{ source }, go] = usePlace();
  const { data: sources = [] } = useQuery(api.catalogue.sources.queryOptions());
  if (sources.every(({ id }) => id === source)) return null;
  return (
    <Select
      aria-label="Source"
      className="max-w-48"
      value={source}
      onChange={({ target }) => go(startOf(target.value))}
    >
      {sources.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </Select>
  );
}

function DictionaryMenu({ source, disabled }: { source: string; disabled: boolean }): ReactNode {
  const trigger = (
    <Button icon={BookText} disabled={disabled}>
      Data dictionary
    </Button>
  );
  return (
    <DownloadMenu
      trigger={trigger}
      formats={["xlsx", "csv", "json"]}
      addressOf={(format) => `/api/catalogue/dictionary?${new URLSearchParams({ source, format })}`}
    />
  );
}

function Contents({ status }: { status: Status }): ReactNode {
  const [{ source, view, table }] = usePlace();
  const enabled = status.tables !== null;
  const listing = useQuery(api.catalogue.tables.queryOptions({ source }, { ...UNTIL_CHANGED, enabled }));
  if (!enabled) return <NothingYet {...status} />;
  return (
    <>
      {status.error && (
        <Notice tone="bad" className="m-2">
          The catalogue could not be brought up to date, so it shows what was last read. {status.error}
        </Notice>
      )}
      <Loaded query={listing}>
        {(tables) => {
          if (view === "graph") return <JoinGraph tables={tables} />;
          if (view === "paths") return <Paths tables={tables} />;
          return (
            <div className="flex min-h-0 flex-1">
              <Finder tables={tables} />
              {table ? <TablePage key={table} /> : <Overview tables={tables} skipped={status.skipped} />}
            </div>
          );
        }}
      </Loaded>
    </>
  );
}

function NothingYet({ error }: Status): ReactNode {
  return (
    <Empty>
      <p className="font-semibold text-base text-ink">
        {error ? "There are no tables to show" : "Making the catalogue"}
      </p>
      <p className="wrap-anywhere max-w-xl">
        {error ?? "Each table is read and profiled once. After this, only new and changed ones are."}
      </p>
    </Empty>
  );
}
