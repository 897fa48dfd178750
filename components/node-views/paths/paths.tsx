import { clsx } from "clsx";
import { ArrowLeft, ArrowRight, Minus } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { count } from "@/core/words";
import type { HopReport, MeasuredPath, PathsReport } from "@/nodes/discover/join-paths/report";
import { formatShare } from "../../format";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Meter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported } from "../layout";
import type { TabProps } from "../view";

/** Each path as a chain of tables, with what it does to the rows, and a tick for those that are to be followed. */
export function Paths(props: TabProps): ReactNode {
  return (
    <Reported<PathsReport> result={props.result}>
      {(report) =>
        report.paths.length > 0 ? (
          <PathList {...props} {...report} />
        ) : (
          <Empty>No path joins these tables. Allow more joins, or link more tables to pass through.</Empty>
        )
      }
    </Reported>
  );
}

function PathList({ paths, more, config, onConfigure }: TabProps & PathsReport): ReactNode {
  const [shown, showMore] = useFirst(paths, 30);
  const stated = Array.isArray(config.choose) ? config.choose : undefined;
  const chosen = paths.filter((path) => stated?.includes(path.route) ?? path.suggested).map(({ route }) => route);
  const toggle = (route: string): void =>
    onConfigure({ choose: chosen.includes(route) ? chosen.filter((other) => other !== route) : [...chosen, route] });
  return (
    <>
      <div className="flex h-8 shrink-0 items-center gap-3 border-b px-3 text-muted text-xs">
        <p>
          {more ? "The best " : ""}
          {count(paths.length, "path")}, with {chosen.length} chosen for Enrich to follow. An arrow points at a key.
        </p>
        {stated && (
          <Button variant="quiet" onClick={() => onConfigure({ choose: undefined })}>
            Choose the best again
          </Button>
        )}
      </div>
      <Scroller>
        <ol aria-label="Paths" className="min-w-fit divide-y">
          {shown.map((path) => (
            <li key={path.route} className="flex items-center gap-3 px-3 py-2">
              <input
                type="checkbox"
                aria-label={`Follow ${path.route}`}
                className="size-3.5 shrink-0 accent-accent"
                checked={chosen.includes(path.route)}
                onChange={() => toggle(path.route)}
              />
              <Outcome {...path} />
              <Chain {...path} isChosen={chosen.includes(path.route)} />
            </li>
          ))}
        </ol>
        {showMore}
      </Scroller>
    </>
  );
}

export function Outcome({ score, rows, kept, startRows, fanOut }: MeasuredPath): ReactNode {
  return (
    <div className="w-52 shrink-0 tabular-nums">
      <div className="flex items-center gap-2">
        <b className="font-semibold">{count(rows, "row")}</b>
        {rows === 0 && <Badge tone="bad">Nothing joins</Badge>}
        {fanOut > 1 && (
          <Badge title={`One row of the first table becomes up to ${count(fanOut, "row")}`}>
            up to ×{fanOut.toLocaleString("en-US")}
          </Badge>
        )}
      </div>
      <p className="text-muted text-xs">
        Keeps {kept.toLocaleString("en-US")} of {startRows.toLocaleString("en-US")} · score {score.toFixed(2)}
      </p>
    </div>
  );
}

export function Chain({ from, kept, startRows, hops, isChosen }: MeasuredPath & { isChosen: boolean }): ReactNode {
  return (
    <div className="flex items-center">
      <Stop table={from} reached={kept} tableRows={startRows} isChosen={isChosen} />
      {hops.map((hop) => (
        <Fragment key={hop.table}>
          <Link {...hop} />
          <Stop {...hop} isChosen={isChosen} />
        </Fragment>
      ))}
    </div>
  );
}

function Stop({
  table,
  reached,
  tableRows,
  isChosen,
}: Pick<HopReport, "table" | "reached" | "tableRows"> & { isChosen: boolean }): ReactNode {
  const share = tableRows > 0 ? reached / tableRows : 0;
  // On a line of its own, or tables of one folder would all be cut off before their names.
  const folder = table.slice(0, table.lastIndexOf("/") + 1);
  return (
    <div
      title={`${table}: ${formatShare(share)} of its ${count(tableRows, "row")} take part`}
      className={clsx(
        "flex min-w-26 max-w-44 shrink-0 flex-col gap-1 rounded-md border px-2 pt-0.5 pb-1.5",
        isChosen && "border-accent",
      )}
    >
      {folder && <span className="-mb-1.5 truncate text-muted text-xs">{folder}</span>}
      <span className="truncate font-medium">{table.slice(folder.length)}</span>
      <Meter label="Rows that take part" share={share} className={clsx(!isChosen && "*:bg-line-strong")} />
    </div>
  );
}

function Link({ on, forward, kind, reason, rows }: HopReport): ReactNode {
  const isOverlap = kind === "overlap";
  const Head = isOverlap ? Minus : forward ? ArrowRight : ArrowLeft;
  const columns = on[0] === on[1] ? on[0] : on.join(" = ");
  return (
    <div title={`${columns}\n${reason}`} className="w-32 shrink-0 text-center text-muted text-xs">
      <p className="truncate px-1.5">{columns}</p>
      <div className={clsx("-my-1 flex items-center", !forward && "flex-row-reverse")}>
        <span className={clsx("flex-1 border-muted border-t", isOverlap && "border-dashed")} />
        <Head
          size={12}
          role="img"
          aria-label={isOverlap ? "overlaps" : forward ? "refers to" : "is referred to by"}
          className="-mx-0.5"
        />
      </div>
      <p className="tabular-nums">{count(rows, "row")}</p>
    </div>
  );
}
