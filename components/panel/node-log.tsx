import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { count } from "@/core/words";
import { api, type Outputs } from "../api";
import { Button } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";

type Line = Outputs["runs"]["log"][number];

const POLL_MS = 500;
const SHOWN_LINES = 1000;

const COLOURS: Record<Line["level"], string> = {
  start: "text-muted",
  progress: "text-muted",
  info: "",
  warning: "text-warn",
  error: "text-bad",
};

interface NodeLogProps {
  runId: string;
  /** The node's path in that run. */
  node: string;
  /** Whether the node may still write to it. */
  live: boolean;
}

/**
 * One node's log in one run, by pass: a retry, a round of answers or a stage of tuning each starts one.
 * It follows new lines until the reader scrolls up.
 */
export function NodeLog({ runId, node, live }: NodeLogProps): ReactNode {
  const log = useQuery(api.runs.log.queryOptions({ runId, node }, { refetchInterval: live && POLL_MS }));
  const { data: lines, refetch } = log;
  const [most, setMost] = useState(SHOWN_LINES);
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  // The last lines are written after the last poll.
  useEffect(() => {
    if (!live) void refetch({ cancelRefetch: false });
  }, [live, refetch]);
  useEffect(() => {
    if (lines && following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [lines]);

  if (!lines) return <Loaded query={log}>{() => null}</Loaded>;
  if (lines.length === 0)
    return <Empty>{live ? "Nothing has been logged yet." : "The node logged nothing in this run."}</Empty>;

  const hidden = Math.max(0, lines.length - most);
  const attempts = lines.at(-1)?.attempt ?? 1;
  return (
    <div
      ref={scroller}
      role="log"
      aria-label={`Log of ${node}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto px-3 py-2"
      onScroll={({ currentTarget: box }) => {
        following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
      }}
    >
      {hidden > 0 && (
        <Button variant="quiet" onClick={() => setMost(most + SHOWN_LINES)}>
          Show more of {count(hidden, "earlier line")}
        </Button>
      )}
      {lines.slice(hidden).map((line, index) => (
        <div key={hidden + index}>
          {attempts > 1 && line.attempt !== lines[hidden + index - 1]?.attempt && (
            <div className="mt-2 mb-1 border-b pb-0.5 font-medium text-xs">
              Pass {line.attempt} of {attempts}
            </div>
          )}
          <div className="flex gap-3 font-mono text-xs leading-5">
            <time dateTime={line.at} className="shrink-0 text-muted">
              {new Date(line.at).toLocaleTimeString(undefined, { hour12: false })}
            </time>
            <span className={clsx("wrap-anywhere min-w-0 whitespace-pre-wrap", COLOURS[line.level])}>
              {line.message}
            </span>
          </div>
        </div>
      ))}
    </div>
  );
}
