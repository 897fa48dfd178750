import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Download, ShieldCheck, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ArrivalStatus } from "@/core/landing";
import { api } from "../api";
import { download } from "../download";
import { formatBytes } from "../format";
import { Ago } from "../ui/ago";
import { Badge, type Tone } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { Pager, usePaging } from "../ui/pager";
import { type Arrival, LIVE, refreshLake } from "./lake";

const STATUSES: Record<ArrivalStatus, { label: string; tone: Tone }> = {
  landed: { label: "Being checked", tone: "accent" },
  accepted: { label: "Being checked", tone: "accent" },
  raw: { label: "In the raw zone", tone: "good" },
  repeat: { label: "Unchanged", tone: "neutral" },
  quarantined: { label: "Quarantined", tone: "bad" },
  discarded: { label: "Discarded", tone: "neutral" },
};

const WAYS = { upload: "upload", api: "API", folder: "folder" } as const;

/** The latest arrivals, or those in quarantine. */
export function Arrivals({ source, quarantined }: { source?: string; quarantined?: boolean }): ReactNode {
  const paging = usePaging();
  const wanted = { source, status: quarantined ? ("quarantined" as const) : undefined, ...paging.page };
  const query = useQuery(api.landing.arrivals.queryOptions(wanted, { ...LIVE, placeholderData: keepPreviousData }));
  const title = quarantined ? "Quarantine" : "Arrivals";
  const none = quarantined
    ? "Nothing is in quarantine. A file that fails its signature, or cannot be read, is held here with the reason."
    : "Nothing has arrived yet.";
  return (
    <Card title={title} flush>
      <Loaded query={query}>
        {({ total, arrivals }) => (
          <>
            {total === 0 ? <Empty>{none}</Empty> : <ArrivalList label={title} arrivals={arrivals} />}
            <Pager total={total} paging={paging} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function ArrivalList({ label, arrivals }: { label: string; arrivals: readonly Arrival[] }): ReactNode {
  const columns = {
    File: "",
    From: "w-40",
    Arrived: "w-32",
    Size: "w-24 text-right",
    "SHA-256": "w-24",
    State: "w-40",
  };
  const hasChoices = arrivals.some(({ status }) => status === "quarantined");
  return (
    <Listing label={label} columns={columns} actions={hasChoices ? "w-48" : "w-16"}>
      {arrivals.map((arrival) => (
        <ArrivalRow key={arrival.id} arrival={arrival} />
      ))}
    </Listing>
  );
}

function ArrivalRow({ arrival }: { arrival: Arrival }): ReactNode {
  const { id, name, source, via, arrivedAt, bytes, checksum, status, reason, signedBy, batch } = arrival;
  return (
    <tr>
      <td>
        <div title={name} className="truncate font-medium">
          {name}
        </div>
        {reason && <div className="wrap-anywhere text-muted text-xs">{reason}</div>}
      </td>
      <td className="truncate">
        {source} <span className="text-muted">by {WAYS[via]}</span>
      </td>
      <td className="truncate text-muted">
        <Ago time={arrivedAt} />
      </td>
      <td className="text-right text-muted">{formatBytes(bytes)}</td>
      <td title={checksum} className="font-mono text-muted text-xs">
        {checksum.slice(0, 8)}
      </td>
      <td>
        <div className="flex items-center gap-1">
          <Badge tone={STATUSES[status].tone} title={batch ? `Batch ${batch}` : undefined}>
            {STATUSES[status].label}
          </Badge>
          {signedBy && (
            <ShieldCheck size={14} role="img" aria-label="Its signature matches" className="shrink-0 text-good" />
          )}
        </div>
      </td>
      <td>
        <div className="flex justify-end gap-1">
          {status === "quarantined" && <QuarantineChoices arrival={arrival} />}
          {status !== "discarded" && (
            <IconButton label="Download" icon={Download} onClick={() => download(`/api/landing/arrivals/${id}/file`)} />
          )}
        </div>
      </td>
    </tr>
  );
}

function QuarantineChoices({ arrival: { id: arrivalId, name } }: { arrival: Arrival }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const retry = useMutation(api.landing.retry.mutationOptions({ onSuccess: refreshLake }));
  const discard = useMutation(api.landing.discard.mutationOptions({ ...SHOWN_IN_PLACE, onSuccess: refreshLake }));
  return (
    <>
      <Button disabled={retry.isPending} onClick={() => retry.mutate({ arrivalId })}>
        Check again
      </Button>
      <IconButton label="Discard" icon={Trash2} onClick={() => setAsking(true)} />
      {isAsking && (
        <FormDialog
          title={`Discard "${name}"?`}
          action="Discard the file"
          danger
          mutation={discard}
          onSubmit={() => discard.mutate({ arrivalId })}
          onClose={() => setAsking(false)}
        >
          Its bytes are removed from the workspace. The record of its arrival stays.
        </FormDialog>
      )}
    </>
  );
}
