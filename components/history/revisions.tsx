"use client";

import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { FileDown, History } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { api, queryClient } from "../api";
import { exportPipeline } from "../projects/pipeline-file";
import { useAddress } from "../shell/use-address";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Select } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Card, Page, Rail, RailItem } from "../ui/page";
import { PipelineChanges } from "./pipeline-changes";

export function Revisions({ projectId }: { projectId: string }): ReactNode {
  const [address, go] = useAddress();
  const query = useInfiniteQuery(
    api.history.revisions.infiniteQueryOptions({ projectId }, { getNextPageParam: ({ next }) => next }),
  );
  const revisions = query.data?.pages.flatMap((page) => page.revisions) ?? [];
  const latest = revisions[0]?.number ?? 1;
  const revision = Number(address.get("revision") ?? latest);
  return (
    <Loaded query={query}>
      {() => (
        <>
          <Rail label="Revisions">
            {revisions.map(({ number, author, summary, onlyMoves, createdAt }) => (
              <RailItem key={number} current={number === revision} onPick={() => go({ revision: number })}>
                <span title={summary} className={clsx("truncate", onlyMoves ? "text-muted" : "font-medium")}>
                  {summary}
                </span>
                <span className="truncate text-muted text-xs">
                  Revision {number} · <Ago time={createdAt} /> · {author}
                </span>
              </RailItem>
            ))}
            {query.hasNextPage && (
              <Button variant="quiet" onClick={() => query.fetchNextPage()}>
                Show earlier revisions
              </Button>
            )}
          </Rail>
          <Revision projectId={projectId} revision={revision} latest={latest} />
        </>
      )}
    </Loaded>
  );
}

function Revision({ projectId, revision, latest }: { projectId: string; revision: number; latest: number }): ReactNode {
  const [address, go] = useAddress();
  const against = Number(address.get("against") ?? revision - 1);
  const diff = useQuery(api.history.compareRevisions.queryOptions({ projectId, revision, against }));
  const save = useMutation({ mutationFn: exportPipeline });
  const restore = useMutation(
    api.projects.restoreRevision.mutationOptions({
      async onSuccess(saved) {
        await queryClient.invalidateQueries();
        toast(`Revision ${revision} is back, as revision ${saved.revision}.`);
        go({});
      },
    }),
  );
  const others = Array.from({ length: latest + 1 }, (_, index) => latest - index).filter(
    (number) => number !== revision,
  );
  return (
    <Page
      title={
        <>
          Revision {revision} {revision === latest && <Badge tone="accent">Current</Badge>}
        </>
      }
      lead="Every edit is kept. Restoring a revision saves it again as the latest, so nothing is lost."
      actions={
        <>
          <Button icon={FileDown} onClick={() => save.mutate({ projectId, revision })}>
            Export
          </Button>
          <Button
            icon={History}
            variant="primary"
            disabled={revision === latest || restore.isPending}
            onClick={() => restore.mutate({ projectId, revision })}
          >
            Restore
          </Button>
        </>
      }
    >
      <Card
        title={against === 0 ? "What it holds" : `From revision ${against} to revision ${revision}`}
        flush
        actions={
          <Select
            aria-label="Compare with"
            value={against}
            onChange={({ target }) => go({ revision, against: target.value })}
          >
            {others.map((number) => (
              <option key={number} value={number}>
                Compare with {number === 0 ? "an empty pipeline" : `revision ${number}`}
              </option>
            ))}
          </Select>
        }
      >
        <Loaded query={diff}>{(changes) => <PipelineChanges diff={changes} />}</Loaded>
      </Card>
    </Page>
  );
}
