import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { planPipeline } from "@/core/plan";
import { isOpen } from "@/core/run";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import { api } from "../api";
import { formatSeconds } from "../format";
import { NodeLog } from "../panel/node-log";
import { Badge } from "../ui/badge";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Card } from "../ui/page";
import { StatusBadge } from "../ui/status";
import { Disclosure } from "./disclosure";
import type { RunDetail } from "./use-run";

const COLUMNS = { Node: "", Type: "w-[20%]", Status: "w-[24%]", Rows: "w-[13%] text-right", Time: "w-[22%]" };

/** Each node of a run, in the order of the plan, with its log a click away. */
export function RunNodes({ run }: { run: RunDetail }): ReactNode {
  const { projectId, revision, upTo } = run;
  const query = useQuery(api.projects.pipeline.queryOptions({ projectId, revision }));
  const pipeline = query.data?.pipeline;
  const steps = useMemo(
    () => (pipeline ? planPipeline(pipeline, catalog, upTo ?? undefined).steps : []),
    [pipeline, upTo],
  );
  const titles = new Map(steps.map(({ id, spec }) => [id, spec.title]));
  const records = new Map(run.nodes.map((node) => [node.id, node]));
  const longest = Math.max(...run.nodes.map(({ seconds }) => seconds ?? 0));
  return (
    <Card title="Nodes" flush>
      <Loaded query={query}>
        {() => (
          <Listing label="Nodes" columns={COLUMNS}>
            {[...new Set([...titles.keys(), ...records.keys()])].map((id) => (
              <NodeRow key={id} run={run} id={id} title={titles.get(id)} record={records.get(id)} longest={longest} />
            ))}
          </Listing>
        )}
      </Loaded>
    </Card>
  );
}

interface NodeRowProps {
  run: RunDetail;
  id: string;
  title: string | undefined;
  /** Missing until the run reaches the node. */
  record: RunDetail["nodes"][number] | undefined;
  longest: number;
}

function NodeRow({ run, id, title, record, longest }: NodeRowProps): ReactNode {
  const [wanted, setWanted] = useState<boolean>();
  const { status = "pending", seconds = null, warnings = [], outputs = {} } = record ?? {};
  const isShown = wanted ?? status === "failed";
  return (
    <>
      <tr>
        <td>
          <Disclosure name={id} isOpen={isShown} onToggle={() => setWanted(!isShown)} />
        </td>
        <td className="truncate text-muted">{title}</td>
        <td>
          <div className="flex gap-1.5">
            {status === "pending" && !isOpen(run.status) ? <Badge>Not reached</Badge> : <StatusBadge status={status} />}
            {warnings.length > 0 && <Badge tone="warn">{count(warnings.length, "warning")}</Badge>}
          </div>
        </td>
        <td className="text-right">{Object.values(outputs)[0]?.rows.toLocaleString("en-US")}</td>
        <td>
          {seconds !== null && (
            <div className="flex items-center gap-2">
              <span className="w-20 shrink-0 whitespace-nowrap">{formatSeconds(seconds)}</span>
              <span className="flex-1">
                <span
                  className="block h-1.5 min-w-0.5 rounded-full bg-accent"
                  style={{ width: `${(100 * seconds) / longest}%` }}
                />
              </span>
            </div>
          )}
        </td>
      </tr>
      {isShown && (
        <tr className="bg-canvas">
          <td colSpan={5}>
            <div className="flex flex-col gap-1.5">
              {/* A reused result has no log in this run, so its warnings would not be seen there. */}
              {status === "cached" &&
                [...new Set(warnings)].map((warning) => (
                  <Notice key={warning} tone="warn">
                    {warning}
                  </Notice>
                ))}
              <div className="flex max-h-72 flex-col">
                <NodeLog runId={run.id} node={id} live={isOpen(run.status)} />
              </div>
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
