import { useQuery } from "@tanstack/react-query";
import { Eye, Pin } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Digest } from "@/core/json";
import { count } from "@/core/words";
import type { StepView } from "@/server/routers/canvas";
import { api, type Outputs } from "../api";
import { formatTime } from "../format";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Scroller } from "../ui/scroller";

export type EarlierResult = Outputs["results"]["earlier"][number];

interface EarlierResultsProps {
  projectId: string;
  step: StepView;
  pinned?: Digest;
  onView(result: EarlierResult): void;
  onPin(result: Digest): void;
}

export function EarlierResults({ projectId, step, pinned, onView, onPin }: EarlierResultsProps): ReactNode {
  const query = useQuery(api.results.earlier.queryOptions({ projectId, node: step.identity }));
  const { refetch } = query;
  const hasEnded = step.attempt?.status === "done";
  const current = JSON.stringify(step.result?.outputs);
  useEffect(() => {
    if (hasEnded && current) void refetch({ cancelRefetch: false });
  }, [hasEnded, current, refetch]);

  function row(earlier: EarlierResult): ReactNode {
    const { result, at, revision, outputs, warnings } = earlier;
    const isShown = JSON.stringify(outputs) === current;
    return (
      <tr key={result}>
        <td>{formatTime(at)}</td>
        <td>{revision}</td>
        <td className="truncate">
          {Object.entries(outputs)
            .map(([port, { rows }]) => `${port}: ${count(rows, "row")}`)
            .join(" · ")}
          {warnings > 0 && <span className="text-warn"> · {count(warnings, "warning")}</span>}
        </td>
        <td className="py-1!">
          <div className="flex items-center justify-end gap-1.5">
            {isShown && <Badge tone="accent">{pinned ? "Pinned" : step.stale ? "Latest" : "Current"}</Badge>}
            {!isShown && (
              <Button icon={Eye} onClick={() => onView(earlier)}>
                View
              </Button>
            )}
            {(!isShown || step.stale !== null) && (
              <Button icon={Pin} onClick={() => onPin(result)}>
                Return to this result
              </Button>
            )}
          </div>
        </td>
      </tr>
    );
  }

  return (
    <Loaded query={query}>
      {(results) =>
        results.length === 0 ? (
          <Empty>This node has no finished result in the cache.</Empty>
        ) : (
          <Scroller>
            <Listing
              label="Earlier results"
              columns={{ "Last used": "w-52", Revision: "w-24", Outputs: "" }}
              actions="w-72"
            >
              {results.map(row)}
            </Listing>
          </Scroller>
        )
      }
    </Loaded>
  );
}
