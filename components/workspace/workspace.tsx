"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api";
import { Loaded } from "../ui/loaded";
import { Card, Page } from "../ui/page";
import { Workers } from "../workers/workers";
import { Cache } from "./cache";
import { Connections } from "./connections";

export function Workspace(): ReactNode {
  return (
    <Page title="Workspace" lead="What all the projects of this studio share.">
      <Studio />
      <Workers />
      <Connections />
      <Cache />
    </Page>
  );
}

function Studio(): ReactNode {
  const query = useQuery(api.studio.info.queryOptions());
  return (
    <Card title="Studio">
      <Loaded query={query}>
        {({ host, folder, person, servesTeam }) => (
          <dl className="wrap-anywhere grid grid-cols-[9rem_1fr] gap-y-2 [&_dt]:text-muted">
            <dt>Folder</dt>
            <dd>
              <code>{folder}</code>
              <p className="text-muted">Pipelines reach the files in it and their own uploads, and no others.</p>
            </dd>
            <dt>Host</dt>
            <dd>
              {host.kind === "temporal"
                ? `The Temporal server at ${host.address}`
                : `In-process, without Temporal: ${host.reason}`}
            </dd>
            <dt>You are</dt>
            <dd>
              {person}
              <p className="text-muted">
                This name is kept with your edits, runs and decisions.{" "}
                {!servesTeam && (
                  <>
                    For the token of the studio's address, <code>SLUICE_USER</code> sets it.
                  </>
                )}
              </p>
            </dd>
            <dt>REST API</dt>
            <dd>
              <a href="/api/openapi.json" target="_blank" rel="noreferrer" className="text-accent underline">
                OpenAPI document
              </a>
              <p className="text-muted">
                Scripts send {servesTeam ? "a token from the People page" : "the token of the studio's address"} as{" "}
                <code>Authorization: Bearer</code>.
              </p>
            </dd>
          </dl>
        )}
      </Loaded>
    </Card>
  );
}
