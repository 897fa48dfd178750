"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api, client } from "../api";
import { useAddress } from "../shell/use-address";
import { Button, buttonClass } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Rail, RailItem } from "../ui/page";
import { StatusBadge } from "../ui/status";
import { Run } from "./run";
import { runName, starter } from "./run-facts";

const RUNS_A_PAGE = 50;

export function Runs({ projectId }: { projectId: string }): ReactNode {
  const [address, go] = useAddress();
  const query = useInfiniteQuery({
    queryKey: [...api.runs.list.queryKey({ projectId }), "pages"],
    queryFn: ({ pageParam: before }) => client.runs.list.query({ projectId, before, limit: RUNS_A_PAGE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page[RUNS_A_PAGE - 1]?.startedAt,
    refetchInterval: 1500,
  });
  const runs = query.data?.pages.flat() ?? [];
  const runId = address.get("run") ?? runs[0]?.id;
  if (!runId) return <Loaded query={query}>{() => <NoRuns projectId={projectId} />}</Loaded>;
  return (
    <>
      <Rail label="Runs">
        {runs.map((run) => (
          <RailItem key={run.id} current={run.id === runId} onPick={() => go({ run: run.id })}>
            <span className="font-medium tabular-nums">{runName(run)}</span>
            <span className="flex items-center gap-2">
              <StatusBadge status={run.status} />
              <span className="truncate text-muted text-xs">
                Revision {run.revision} · {starter(run)}
                {run.upTo && ` · up to ${run.upTo.join(", ")}`}
              </span>
            </span>
          </RailItem>
        ))}
        {query.hasNextPage && (
          <Button variant="quiet" onClick={() => query.fetchNextPage()}>
            Show earlier runs
          </Button>
        )}
      </Rail>
      <Run key={runId} runId={runId} others={runs.filter(({ id }) => id !== runId)} />
    </>
  );
}

function NoRuns({ projectId }: { projectId: string }): ReactNode {
  return (
    <Empty>
      This pipeline has not been run yet. Each run will be listed here, with its timeline and logs.
      <Link href={`/projects/${projectId}`} className={buttonClass("primary")}>
        Open the pipeline
      </Link>
    </Empty>
  );
}
