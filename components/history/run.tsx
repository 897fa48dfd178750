import { useMutation } from "@tanstack/react-query";
import { Download, FileCheck2, Square } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { isOpen } from "@/core/run";
import { api } from "../api";
import { formatSeconds } from "../format";
import { useAddress } from "../shell/use-address";
import { Button, buttonClass } from "../ui/button";
import { Select } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Page } from "../ui/page";
import { STATUSES, StatusBadge } from "../ui/status";
import { RunComparison } from "./run-comparison";
import { type RunSummary, runName, starter } from "./run-facts";
import { RunNodes } from "./run-nodes";
import { Timeline } from "./timeline";
import { type RunDetail, useRun } from "./use-run";

export function Run({ runId, others }: { runId: string; others: RunSummary[] }): ReactNode {
  const [address, go] = useAddress();
  const against = address.get("against") ?? "";
  return (
    <Loaded query={useRun(runId)}>
      {(run) => (
        <Page
          title={
            <>
              Run of {runName(run)} <StatusBadge status={run.status} />
            </>
          }
          lead={<Facts run={run} />}
          actions={<Actions run={run} against={against} />}
        >
          {others.length > 0 && (
            <Select
              aria-label="Compare with"
              className="self-start"
              value={against}
              onChange={({ target }) => go({ run: runId, ...(target.value && { against: target.value }) })}
            >
              <option value="">{against ? "Stop comparing" : "Compare with another run…"}</option>
              {others.map((other) => (
                <option key={other.id} value={other.id}>
                  Since {runName(other)} · revision {other.revision} · {STATUSES[other.status].label}
                </option>
              ))}
            </Select>
          )}
          {against ? (
            <RunComparison run={run} against={against} />
          ) : (
            <>
              <RunNodes run={run} />
              <Timeline run={run} />
            </>
          )}
        </Page>
      )}
    </Loaded>
  );
}

function Facts({ run }: { run: RunDetail }): ReactNode {
  const { projectId, revision, upTo, startedAt, endedAt } = run;
  return (
    <>
      <Link href={`/projects/${projectId}/revisions?revision=${revision}`} className="text-accent underline">
        Revision {revision}
      </Link>
      {upTo && `, up to ${upTo.join(", ")}`}, started by {starter(run)}.
      {endedAt && ` It took ${formatSeconds((Date.parse(endedAt) - Date.parse(startedAt)) / 1000)}.`}
    </>
  );
}

function Actions({ run: { id, projectId, status, nodes }, against }: { run: RunDetail; against: string }): ReactNode {
  const cancel = useMutation(api.runs.cancel.mutationOptions());
  if (!isOpen(status)) {
    const signOff = `/api/runs/${id}/sign-off?${new URLSearchParams({ against })}`;
    return (
      <>
        <a href={signOff} target="_blank" rel="noreferrer" className={buttonClass()}>
          <FileCheck2 size={14} aria-hidden /> Sign-off page
        </a>
        <a
          href={`${signOff}&download`}
          aria-label="Download the sign-off page"
          title="Download the sign-off page"
          className={buttonClass()}
        >
          <Download size={14} aria-hidden />
        </a>
      </>
    );
  }
  return (
    <>
      {nodes.some((node) => node.status === "waiting") && (
        <Link href={`/inbox?project=${projectId}`} className={buttonClass("primary")}>
          Answer its questions
        </Link>
      )}
      <Button icon={Square} disabled={status === "cancelling"} onClick={() => cancel.mutate({ runId: id })}>
        Cancel the run
      </Button>
    </>
  );
}
