import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { Skipped } from "@/nodes/read/report";
import { Button } from "../ui/button";
import { Figures } from "../ui/figures";
import { Listing } from "../ui/listing";
import { Meter } from "../ui/meter";
import { Card, Page } from "../ui/page";
import { useFirst } from "../ui/use-first";
import type { ListedTable } from "./catalogue";
import { usePlace } from "./place";
import { TableLink } from "./table-link";

const LEADERS = 8;

/** What the catalogue holds, while no table is open. */
export function Overview({
  tables,
  skipped,
}: {
  tables: readonly ListedTable[];
  skipped: readonly Skipped[];
}): ReactNode {
  const total = (of: (table: ListedTable) => number): number => tables.reduce((sum, table) => sum + of(table), 0);
  const figures = {
    Tables: tables.length,
    Columns: total(({ columns }) => columns),
    Rows: total(({ rows }) => rows),
    "Tables with joins": total(({ joins }) => Math.sign(joins)),
    "Tables described": total(({ description }) => Math.sign(description.length)),
  };
  return (
    <Page title="Overview" lead="Search, or open a table to see its columns, rows and joins.">
      <Figures figures={figures} />
      <div className="grid grid-cols-2 items-start gap-4">
        <Leaders title="Most joined" tables={tables} by="joins" />
        <Leaders title="Largest" tables={tables} by="rows" />
      </div>
      <Tags tags={[...new Set(tables.flatMap(({ tags }) => tags))].sort()} />
      <SkippedFiles skipped={skipped} />
    </Page>
  );
}

function Leaders({
  title,
  tables,
  by,
}: {
  title: string;
  tables: readonly ListedTable[];
  by: "joins" | "rows";
}): ReactNode {
  const leaders = tables.filter((table) => table[by] > 0).sort((a, b) => b[by] - a[by]);
  return (
    <Card title={title}>
      {leaders.length === 0 && <p className="text-muted">No table has any {by}.</p>}
      {leaders.slice(0, LEADERS).map((leader) => (
        <div key={leader.table} className="grid grid-cols-[4fr_1fr_auto] items-center gap-3">
          <TableLink table={leader.table} />
          <Meter label={`Against the most ${by}`} share={leader[by] / (leaders[0]?.[by] ?? 1)} />
          <span className="min-w-20 text-right text-muted text-xs tabular-nums">
            {count(leader[by], by.slice(0, -1))}
          </span>
        </div>
      ))}
    </Card>
  );
}

function Tags({ tags }: { tags: readonly string[] }): ReactNode {
  const [, go] = usePlace();
  if (tags.length === 0) return null;
  return (
    <Card title="Tags">
      <div className="flex flex-wrap gap-1.5">
        {tags.map((tag) => (
          <Button key={tag} onClick={() => go({ q: tag })}>
            {tag}
          </Button>
        ))}
      </div>
    </Card>
  );
}

function SkippedFiles({ skipped }: { skipped: readonly Skipped[] }): ReactNode {
  const [shown, more] = useFirst(skipped, 20);
  if (skipped.length === 0) return null;
  return (
    <Card title="Files that gave no table" flush>
      <Listing label="Files that gave no table" columns={{ File: "w-2/5", Why: "" }}>
        {shown.map(({ file, reason }) => (
          <tr key={file} className="wrap-anywhere">
            <td>{file}</td>
            <td className="text-muted">{reason}</td>
          </tr>
        ))}
      </Listing>
      {more}
    </Card>
  );
}
