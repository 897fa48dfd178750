"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "../api";
import { Badge } from "../ui/badge";

const POLL = { refetchInterval: 3000 };
const DISMISSED = "sluice.host-notice";

export function HostBadge(): ReactNode {
  const { data, isError } = useQuery(api.studio.info.queryOptions(undefined, POLL));
  if (isError) return <Badge tone="bad">The studio is not answering</Badge>;
  if (!data) return null;
  return data.host.kind === "temporal" ? (
    <Badge tone="good" title={`Runs are kept by the Temporal server at ${data.host.address}.`}>
      Temporal
    </Badge>
  ) : (
    <Badge tone="warn" title={`Running without Temporal: ${data.host.reason}`}>
      In-process
    </Badge>
  );
}

/** Says why there is no Temporal server, and how to get one. */
export function HostNotice(): ReactNode {
  const host = useQuery(api.studio.info.queryOptions(undefined, POLL)).data?.host;
  return host?.kind === "in-process" && <WithoutTemporal reason={host.reason} />;
}

/** Once it is dismissed, only another reason brings it back. The badge stays. */
function WithoutTemporal({ reason }: { reason: string }): ReactNode {
  const [dismissed, setDismissed] = useState(() => localStorage.getItem(DISMISSED));
  if (dismissed === reason) return null;
  const dismiss = (): void => {
    localStorage.setItem(DISMISSED, reason);
    setDismissed(reason);
  };
  return (
    <aside aria-label="Host" className="flex items-center gap-3 border-b bg-warn-soft px-3 text-warn text-xs">
      <p className="flex-1 py-1">
        Running without Temporal: {reason} Runs resume after a crash, but schedules are off. For those, put{" "}
        <code>temporal</code> on the PATH or set <code>TEMPORAL_ADDRESS</code>, and restart.
      </p>
      <button type="button" className="h-6 font-medium underline" onClick={dismiss}>
        Dismiss
      </button>
    </aside>
  );
}
