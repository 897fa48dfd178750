import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isOpen } from "@/core/run";
import { api, type Outputs } from "../api";
import { formatSeconds } from "../format";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Card } from "../ui/page";
import { Spinner } from "../ui/spinner";
import { StatusBadge } from "../ui/status";
import { Disclosure } from "./disclosure";
import { PipelineChanges } from "./pipeline-changes";
import { RowChanges, RowCounts } from "./row-changes";
import type { RunDetail } from "./use-run";

type Compared = Outputs["history"]["compareRuns"]["nodes"][number];

const COLUMNS = { Node: "", Status: "w-56", Time: "w-36", Rows: "w-40", "Rows that differ": "w-[24%]" };

const UNCOMPARED = { same: "None", cleared: "Cleared from the cache", none: "" } as const;

export function RunComparison({ run, against }: { run: RunDetail; against: string }): ReactNode {
  const runs = { runId: run.id, against };
  const query = useQuery(
    api.history.compareRuns.queryOptions(runs, { refetchInterval: isOpen(run.status) ? 1000 : 5000 }),
  );
  return (
    <Loaded query={query}>
      {({ pipeline, nodes }) => (
        <>
          <Card title="What changed in the pipeline" flush>
            <PipelineChanges diff={pipeline} />
          </Card>
          <Card title="What changed in each node" flush>
            <Listing label="Nodes compared" columns={COLUMNS}>
              {nodes.map((node) => (
                <NodeRow key={node.identity} runs={runs} compared={node} />
              ))}
            </Listing>
          </Card>
        </>
      )}
    </Loaded>
  );
}

function NodeRow({ runs, compared }: { runs: { runId: string; against: string }; compared: Compared }): ReactNode {
  const { identity, node, before, after, outputs } = compared;
  const [isShown, setShown] = useState(false);
  const enabled = outputs === "different";
  const rows = useQuery(
    api.history.compareRows.queryOptions({ ...runs, identity }, { enabled, refetchOnWindowFocus: false }),
  );
  const both = (show: (side: NonNullable<Compared["after"]>) => ReactNode): ReactNode => (
    <Transition before={before && show(before)} after={after && show(after)} />
  );
  return (
    <>
      <tr>
        <td className="truncate">
          {enabled ? (
            <Disclosure name={node} isOpen={isShown} onToggle={() => setShown(!isShown)} />
          ) : (
            <span className="pl-4.5 font-medium">{node}</span>
          )}
        </td>
        <td>
          {after && after.status === before?.status ? (
            <StatusBadge status={after.status} />
          ) : (
            both(({ status }) => <StatusBadge status={status} />)
          )}
        </td>
        <td>{both(({ seconds }) => (seconds === null ? null : formatSeconds(seconds)))}</td>
        <td>{both((side) => side.rows?.toLocaleString("en-US"))}</td>
        <td className="text-muted">
          {outputs !== "different" ? (
            UNCOMPARED[outputs]
          ) : rows.data ? (
            <RowCounts diffs={rows.data} />
          ) : (
            (rows.error?.message ?? <Spinner label="Comparing" />)
          )}
        </td>
      </tr>
      {enabled && isShown && (
        <tr className="bg-canvas">
          <td colSpan={5}>
            <Loaded query={rows}>{(diffs) => <RowChanges diffs={diffs} />}</Loaded>
          </td>
        </tr>
      )}
    </>
  );
}

function Transition({ before, after }: { before: ReactNode; after: ReactNode }): ReactNode {
  if (before === after || (before ?? after ?? null) === null) return after;
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap">
      <span className="flex text-muted">{before ?? "—"}</span>
      <ArrowRight size={12} role="img" aria-label="became" className="shrink-0 text-muted" />
      {after ?? "—"}
    </span>
  );
}
