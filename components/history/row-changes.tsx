import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { count, quotedList } from "@/core/words";
import type { Outputs } from "../api";
import { Marked, Missing } from "../evidence/marked";
import { Badge } from "../ui/badge";

type TableDiff = Outputs["history"]["compareRows"][number];

const COUNTS = [
  ["added", "good"],
  ["removed", "bad"],
  ["changed", "warn"],
] as const;

function differs({ added, removed, changed, addedColumns, removedColumns }: TableDiff): boolean {
  return added + removed + changed + addedColumns.length + removedColumns.length > 0;
}

/** The rows that differ on the first port of `diffs`. */
export function RowCounts({ diffs }: { diffs: TableDiff[] }): ReactNode {
  const main = diffs.filter(({ port }) => port === diffs[0]?.port);
  const badges = COUNTS.flatMap(([what, tone]) => {
    const rows = main.reduce((sum, diff) => sum + diff[what], 0);
    return rows === 0 ? (
      []
    ) : (
      <Badge key={what} tone={tone}>
        {rows.toLocaleString("en-US")} {what}
      </Badge>
    );
  });
  if (badges.length > 0) return <span className="flex flex-wrap gap-1">{badges}</span>;
  if (main.some(differs)) return "Other columns";
  return diffs.some(differs) ? "In another output" : "None";
}

/** For each table that differs: its rows and columns, with examples of changed cells. */
export function RowChanges({ diffs }: { diffs: TableDiff[] }): ReactNode {
  const different = diffs.filter(differs);
  if (different.length === 0)
    return <p className="text-muted">Only the order of the rows, a type or a table's name differs.</p>;
  return (
    <div className="flex flex-col gap-3 py-1">
      {different.map((diff) => (
        <div key={`${diff.port} ${diff.table}`} className="wrap-anywhere flex flex-col gap-1.5">
          <div className="flex items-center gap-2">
            <span className="font-medium">{diff.table}</span>
            <span className="text-muted text-xs">
              on {diff.port} · {count(diff.same, "row")} the same
            </span>
            <RowCounts diffs={[diff]} />
          </div>
          {diff.addedColumns.length > 0 && <p>New columns: {quotedList(diff.addedColumns, 30)}.</p>}
          {diff.removedColumns.length > 0 && <p>Columns that are gone: {quotedList(diff.removedColumns, 30)}.</p>}
          {diff.changedColumns.map((change) => (
            <ColumnChanges key={change.column} change={change} />
          ))}
        </div>
      ))}
    </div>
  );
}

function ColumnChanges({
  change: { column, rows, examples },
}: {
  change: TableDiff["changedColumns"][number];
}): ReactNode {
  return (
    <div className="grid grid-cols-[12rem_1fr] gap-3 rounded-md border bg-surface px-3 py-1.5">
      <span className="truncate">
        {column} <span className="text-muted text-xs">{count(rows, "row")}</span>
      </span>
      <ul className="flex flex-col gap-0.5">
        {examples.map(({ source, key, before, after }) => (
          <li
            key={`${source} ${key}`}
            className="grid grid-cols-[10rem_fit-content(40%)_auto_1fr] items-baseline gap-2"
          >
            <span className="truncate text-muted text-xs">
              {source} {key}
            </span>
            <span>{before === null ? <Missing /> : <Marked text={before} against={after} />}</span>
            <ArrowRight size={12} role="img" aria-label="became" className="text-muted" />
            <span>{after === null ? <Missing /> : <Marked text={after} against={before} />}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
