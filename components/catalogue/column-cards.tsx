import { clsx } from "clsx";
import { KeyRound } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { kindOf } from "@/core/column-kind";
import { type ColumnSummary, decileTexts, MEANINGS } from "@/nodes/discover/profile/report";
import { Histogram } from "../charts/histogram";
import { formatPercent, formatShare, formatStatistic, formatType } from "../format";
import { CellValue } from "../grid/cell-value";
import { TypeIcon } from "../grid/column-heading";
import { Badge } from "../ui/badge";
import { Meter } from "../ui/meter";
import { Scroller } from "../ui/scroller";
import { useFirst } from "../ui/use-first";
import { NoteEditor } from "./note-editor";
import { usePlace } from "./place";
import { TableLink } from "./table-link";
import type { TableEntry } from "./table-page";

const AT_A_TIME = 120;
const COMMONEST = 4;

/** A table's profile: a card for each column, with its chart, its figures and what people have written. */
export function ColumnCards({ entry }: { entry: TableEntry }): ReactNode {
  const [{ column: sought }] = usePlace();
  const { columns } = entry.profile;
  const [shown, more] = useFirst(
    columns,
    Math.max(AT_A_TIME, 1 + columns.findIndex(({ column }) => column === sought)),
  );
  return (
    <Scroller className="flex-1 p-3">
      <div className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-3">
        {shown.map((profile) => (
          <ColumnCard key={profile.column} entry={entry} profile={profile} isSought={profile.column === sought} />
        ))}
      </div>
      {more}
    </Scroller>
  );
}

function ColumnCard({
  entry,
  profile,
  isSought,
}: {
  entry: TableEntry;
  profile: ColumnSummary;
  isSought: boolean;
}): ReactNode {
  const { column, type, meaning, rows, nulls, empty, distinct } = profile;
  const { table, keys } = entry.profile;
  const filled = rows === 0 ? 0 : (rows - nulls - empty) / rows;
  const targets = entry.joins.filter(
    ({ kind, subject }) => kind === "foreign-key" && subject.table === table && subject.columns.includes(column),
  );
  const reveal = useCallback((card: HTMLElement | null) => card?.scrollIntoView({ block: "nearest" }), []);
  return (
    <article
      ref={isSought ? reveal : undefined}
      aria-label={column}
      className={clsx("flex min-w-0 flex-col gap-2 rounded-lg border bg-surface p-3 pb-2", isSought && "border-accent")}
    >
      <div>
        <div className="flex h-5 items-center gap-1.5">
          <h3 title={column} className="flex-1 truncate font-semibold">
            {column}
          </h3>
          {keys[0]?.includes(column) && (
            <Badge tone="accent">
              <KeyRound size={11} aria-hidden /> Key
            </Badge>
          )}
        </div>
        <div className="flex items-center gap-1 text-muted text-xs">
          <TypeIcon type={type} />
          <span className="truncate">
            {[formatType(type), meaning && MEANINGS[meaning]].filter(Boolean).join(" · ")}
          </span>
        </div>
      </div>
      <div className="flex h-19 flex-col text-xs tabular-nums">
        <Chart {...profile} />
      </div>
      <div className="flex items-center gap-2 whitespace-nowrap text-muted text-xs tabular-nums">
        <Meter label="Filled" share={filled} className="w-12" />
        <span className="flex-1">{formatShare(filled)} filled</span>
        {distinct.toLocaleString("en-US")} distinct
      </div>
      <Shape {...profile} />
      {targets.map(({ id, subject }) => (
        <p key={id} className="text-muted text-xs">
          Refers to <TableLink table={subject.referencedTable} />
        </p>
      ))}
      <div className="mt-auto border-t pt-1.5 text-xs">
        <NoteEditor entry={entry} column={column} comment={profile.comment} />
      </div>
    </article>
  );
}

/** A histogram of numbers and dates; otherwise the commonest values, as bars. */
function Chart(profile: ColumnSummary): ReactNode {
  const { bins, commonest, least, greatest, rows } = profile;
  if (commonest.length === 0) return <p className="m-auto text-muted">No values</p>;
  if (bins.length > 0) {
    return (
      <>
        <Histogram profile={profile} className="min-h-0 flex-1 border-b" />
        <div className="flex justify-between gap-2 pt-0.5 text-muted *:truncate">
          <span>{least}</span>
          <span>{greatest}</span>
        </div>
      </>
    );
  }
  const most = commonest[0]?.rows ?? 1;
  return commonest.slice(0, COMMONEST).map(({ value, rows: times }) => (
    <div key={value} className="relative mb-px flex h-4.5 items-center justify-between gap-2 px-1">
      {most > 1 && (
        <span
          className="absolute inset-y-0 left-0 rounded-xs bg-accent-soft"
          style={{ width: `${(100 * times) / most}%` }}
        />
      )}
      <span title={value} className="relative truncate">
        <CellValue value={value} />
      </span>
      {most > 1 && (
        <span title={formatShare(times / rows)} className="relative text-muted">
          {times.toLocaleString("en-US")}
        </span>
      )}
    </div>
  ));
}

/** The middle of numbers or dates, or the usual pattern of text. */
function Shape({ type, mean, deciles, deviation, patterns, meaning }: ColumnSummary): ReactNode {
  const measures = Object.entries({ mean, median: deciles?.[5], deviation });
  const text =
    kindOf(type) === "number" && meaning !== "identifier"
      ? measures.flatMap(([name, value]) => (typeof value === "number" ? `${name} ${formatStatistic(value)}` : []))
      : patterns
          .filter(({ share }) => kindOf(type) === "text" && share >= 0.2)
          .map(({ pattern, share }) => `${formatPercent(share)} like ${pattern}`);
  const middleDate = kindOf(type) === "date" && decileTexts({ type, deciles })?.[5];
  if (middleDate) text.push(`median ${middleDate}`);
  if (text.length === 0) return null;
  return (
    <p title={text.join(" · ")} className="truncate text-muted text-xs tabular-nums">
      {text.join(" · ")}
    </p>
  );
}
