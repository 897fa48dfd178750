"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api";
import { Badge } from "../ui/badge";

const POLL = { refetchInterval: 3000 };

export function HostBadge(): ReactNode {
  const { data, isError } = useQuery(api.studio.info.queryOptions(undefined, POLL));
  if (isError) return <Badge tone="bad">The studio is not answering</Badge>;
  if (!data) return null;
  return data.host.kind === "temporal" ? (
    <Badge tone="good" title={`Runs are kept by the Temporal server at ${data.host.address}.`}>
      Temporal
    </Badge>
  ) : (
    <Badge tone="warn">In-process</Badge>
  );
}

/** Says why there is no Temporal server, and how to get one. */
export function HostNotice(): ReactNode {
  const host = useQuery(api.studio.info.queryOptions(undefined, POLL)).data?.host;
  if (host?.kind !== "in-process") return null;
  return (
    <aside aria-label="Host" className="border-b bg-warn-soft px-3 py-1 text-warn text-xs">
      Running without Temporal: {host.reason} Runs still resume after a crash, but schedules are off. To use Temporal,
      put its <code>temporal</code> program on the PATH or set <code>TEMPORAL_ADDRESS</code>, and start the studio
      again.
    </aside>
  );
}
