import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { WHOLE_TABLE } from "@/core/table-view";
import { count } from "@/core/words";
import type { ReadReport, TableReading } from "@/nodes/read/report";
import type { SourceDrift } from "@/server/results/drift";
import type { TableAddress } from "@/server/results/find";
import { api } from "../../api";
import { Grid } from "../../grid/grid";
import { Filters } from "../../grid/table-browser";
import { useTotal } from "../../grid/table-data";
import { Badge } from "../../ui/badge";
import { NamePicker } from "../../ui/name-picker";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Reported } from "../layout";
import { type TabProps, useReport } from "../view";
import { FolderFindings, TableFindings } from "./findings";
import { type SettingsOf, settingsInFolder, settingsOfFile } from "./import-settings";
import { ColumnOverrides, FileOverrides } from "./overrides";

const NO_DRIFT: SourceDrift = { tables: [], lostTables: [] };

function useDrift({ projectId, identity, result }: TabProps): SourceDrift {
  return useQuery(api.inspect.drift.queryOptions({ projectId, node: identity, result })).data ?? NO_DRIFT;
}

/** How many things wait for a choice or a look: ambiguous columns, changed columns, lost tables and dated files. */
export function ImportBadge(props: TabProps): ReactNode {
  const { data: report } = useReport<ReadReport>(props.result);
  const { tables, lostTables } = useDrift(props);
  const choices = report
    ? report.proposedSeries.length + report.tables.flatMap(({ ambiguities }) => ambiguities).length
    : 0;
  const total = choices + tables.length + lostTables.length;
  return total > 0 && <Badge tone="warn">{total} to check</Badge>;
}

export function FileImport(props: TabProps): ReactNode {
  return (
    <Reported<ReadReport> result={props.result}>
      {(report) => <Import {...props} report={report} settingsOf={settingsOfFile} />}
    </Reported>
  );
}

export function FolderImport(props: TabProps): ReactNode {
  return (
    <Reported<ReadReport> result={props.result}>
      {(report) => <Import {...props} report={report} settingsOf={settingsInFolder} />}
    </Reported>
  );
}

/** The raw file beside the parsed table, with what was detected and the means to override it. */
function Import({
  report,
  settingsOf,
  ...props
}: TabProps & { report: ReadReport; settingsOf: SettingsOf }): ReactNode {
  const drift = useDrift(props);
  const [picked, setPicked] = useState<string>();
  const driftOf = new Map(drift.tables.map((changed) => [changed.table, changed]));
  const needsLook = ({ table, ambiguities }: TableReading): boolean => ambiguities.length > 0 || driftOf.has(table);
  const reading =
    report.tables.find(({ table }) => table === picked) ?? report.tables.find(needsLook) ?? report.tables[0];
  if (!reading) return <Empty>No table was read.</Empty>;

  // Once something is changed here, the table stays in view even when it no longer needs a look.
  function onConfigure(changes: Record<string, unknown>): void {
    setPicked(reading?.table);
    props.onConfigure(changes);
  }
  const settings = settingsOf({ config: props.config, onConfigure }, reading);
  const options = report.tables.map((one) => ({
    name: one.table,
    note: needsLook(one) ? "to check" : count(one.rows, "row"),
  }));
  return (
    <div className="flex min-h-0 flex-1">
      <Scroller className="flex w-84 shrink-0 flex-col gap-3.5 border-r p-3">
        {options.length > 1 && <NamePicker label="Table" options={options} value={reading.table} onPick={setPicked} />}
        <TableFindings reading={reading} drift={driftOf.get(reading.table) ?? reading.drift} settings={settings} />
        <FolderFindings {...props} report={report} lostTables={drift.lostTables} />
        <FileOverrides reading={reading} settings={settings} choosesSheet={settingsOf === settingsOfFile} />
        <ColumnOverrides reading={reading} settings={settings} />
      </Scroller>
      {reading.rawLines.length > 0 && (
        <Pane title="In the file" note={reading.file} className="flex-2 border-r">
          <RawLines {...reading} />
        </Pane>
      )}
      <Pane
        title="As read"
        note={`${count(reading.rows, "row")}, ${reading.rejected.toLocaleString("en-US")} rejected`}
        className="flex-3"
      >
        <Parsed
          key={JSON.stringify([reading.table, reading.columns])}
          address={{ result: props.result, table: reading.table }}
          reading={reading}
        />
      </Pane>
    </div>
  );
}

function Pane({
  title,
  note,
  className,
  children,
}: {
  title: string;
  note: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className={clsx("flex min-w-0 flex-col", className)}>
      <h3 className="shrink-0 truncate border-b px-3 py-1 font-semibold text-xs">
        {title} <span className="ml-1 font-normal text-muted">{note}</span>
      </h3>
      {children}
    </section>
  );
}

function RawLines({ rawLines, detected: { headerLine = 0, headerRows = 1 } }: TableReading): ReactNode {
  return (
    <Scroller className="flex-1 bg-canvas py-1 font-mono text-xs leading-5">
      {rawLines.map(({ line, text }) => (
        <div
          key={line}
          className={clsx(
            "flex w-max min-w-full pr-3",
            line < headerLine && "text-muted",
            headerLine > 0 && line >= headerLine && line < headerLine + headerRows && "bg-accent-soft",
          )}
        >
          <span className="w-10 shrink-0 select-none pr-3 text-right text-muted">{line}</span>
          <span className="whitespace-pre">{text}</span>
        </div>
      ))}
    </Scroller>
  );
}

function Parsed({
  address,
  reading: { table, rows, columns },
}: {
  address: TableAddress;
  reading: TableReading;
}): ReactNode {
  const [view, setView] = useState(WHOLE_TABLE);
  const total = useTotal(address, rows, view);
  return (
    <>
      <div className="flex flex-wrap gap-1 border-b p-1 empty:hidden">
        <Filters view={view} onView={setView} />
      </div>
      <Grid address={address} label={table} columns={columns} total={total} view={view} onView={setView} />
    </>
  );
}
