"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api, type Outputs, queryClient } from "../api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Input } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Card, Labelled, Page } from "../ui/page";
import { cadenceOf, cronOf } from "./cadence";
import { NextRuns, ScheduleFields } from "./schedule";

type Saved = Outputs["automation"]["get"];

export function Automation({ projectId }: { projectId: string }): ReactNode {
  const query = useQuery(api.automation.get.queryOptions({ projectId }));
  return (
    <Page
      title="Automation"
      lead="Run the latest revision on next month's files, and hear of it when a person is needed."
    >
      <Loaded query={query}>{(saved) => <AutomationForm projectId={projectId} saved={saved} />}</Loaded>
    </Page>
  );
}

function AutomationForm({ projectId, saved }: { projectId: string; saved: Saved }): ReactNode {
  const { host, role } = useQuery(api.studio.info.queryOptions()).data ?? {};
  const [cadence, setCadence] = useState(cadenceOf(saved.schedule?.cron ?? null));
  const [timeZone, setTimeZone] = useState(
    saved.schedule?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  );
  const [address, setAddress] = useState(saved.webhook ?? "");
  const [onArrival, setOnArrival] = useState(saved.onArrival);
  const save = useMutation(
    api.automation.set.mutationOptions({
      ...SHOWN_IN_PLACE,
      onSuccess: (now) => queryClient.setQueryData(api.automation.get.queryKey({ projectId }), now),
    }),
  );
  const cron = cronOf(cadence);
  const wanted = {
    schedule: cron === null ? null : { cron: cron.trim(), timeZone },
    webhook: address.trim() || null,
    onArrival,
  };
  const isChanged =
    JSON.stringify(wanted) !==
    JSON.stringify({ schedule: saved.schedule, webhook: saved.webhook, onArrival: saved.onArrival });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ projectId, ...wanted });
      }}
    >
      <Card title="Schedule">
        {host?.kind === "in-process" && (
          <Notice tone="warn">Schedules need Temporal, and this studio runs without it.</Notice>
        )}
        <ScheduleFields cadence={cadence} timeZone={timeZone} onCadence={setCadence} onTimeZone={setTimeZone} />
        {wanted.schedule ? <NextRuns schedule={wanted.schedule} /> : <p className="text-muted">It has no schedule.</p>}
      </Card>
      <Card title="Arrivals">
        <label className="flex w-fit items-center gap-2">
          <input
            type="checkbox"
            role="switch"
            aria-checked={onArrival}
            className="accent-accent"
            checked={onArrival}
            onChange={({ target }) => setOnArrival(target.checked)}
          />
          Start when new files arrive
        </label>
        <p className="max-w-2xl text-muted">
          It runs once for each batch that brings a file which its Read raw zone nodes read. Files arrive through the
          sources on the{" "}
          <Link href="/zones" className="text-accent underline">
            Zones page
          </Link>
          .
        </p>
      </Card>
      <Card title="Webhook">
        <Labelled label={role === "member" ? "Address, which an admin sets" : "Address"} className="max-w-2xl">
          <Input
            type="url"
            placeholder="https://"
            value={address}
            readOnly={role === "member"}
            onChange={({ target }) => setAddress(target.value)}
          />
        </Labelled>
        <p className="max-w-2xl text-muted">
          It gets a POST when a run fails or starts to wait for answers. The JSON holds a sentence in <code>text</code>,
          which chat services show, with the run's status, the nodes concerned and a link. It never holds your data.
        </p>
      </Card>
      {isChanged && save.error && <Notice tone="bad">{save.error.message}</Notice>}
      <div className="sticky bottom-0 -my-3 flex items-center gap-3 bg-canvas py-3">
        <Button type="submit" variant="primary" disabled={!isChanged || save.isPending}>
          Save
        </Button>
        <span role="status" className="flex">
          {isChanged ? <Badge tone="warn">Not saved yet</Badge> : save.isSuccess && <Badge tone="good">Saved</Badge>}
        </span>
      </div>
    </form>
  );
}
