import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { isOpen } from "@/core/run";
import { api } from "../api";
import { formatTime } from "../format";
import { Loaded } from "../ui/loaded";
import { Card } from "../ui/page";
import type { RunDetail } from "./use-run";

const DOTS: Readonly<Record<string, string>> = {
  running: "bg-accent",
  answered: "bg-accent",
  waiting: "bg-warn",
  done: "bg-good",
  cached: "bg-good",
  failed: "bg-bad",
};

export function Timeline({ run }: { run: RunDetail }): ReactNode {
  // Events still come after the run has ended: its last ones, and the call of its webhook.
  const query = useQuery(
    api.runs.timeline.queryOptions({ runId: run.id }, { refetchInterval: isOpen(run.status) ? 1000 : 4000 }),
  );
  const firstDay = new Date(run.startedAt).toDateString();
  return (
    <Card title="Timeline">
      <Loaded query={query}>
        {(events) => (
          <ol className="grid grid-cols-[auto_auto_fit-content(12rem)_1fr] gap-x-3 gap-y-1.5">
            {events.map(({ id, at, node, kind, message }) => (
              <li key={id} className="col-span-full grid grid-cols-subgrid items-baseline">
                <time dateTime={at} className="text-muted text-xs tabular-nums">
                  {new Date(at).toDateString() === firstDay ? new Date(at).toLocaleTimeString() : formatTime(at)}
                </time>
                <span className={clsx("size-2 rounded-full", DOTS[kind] ?? "bg-line-strong")} />
                <span className={clsx("truncate", node ? "font-medium" : "text-muted")}>{node ?? "Run"}</span>
                <span className="wrap-anywhere">{message}</span>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </Card>
  );
}
