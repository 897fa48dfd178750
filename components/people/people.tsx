"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../api";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty, Notice } from "../ui/notice";
import { Card, Page } from "../ui/page";
import { Pager, pageOf, usePaging } from "../ui/pager";
import { AuditLog } from "./audit-log";
import { AddDialog, type Person, RenewDialog, RevokeDialog, RoleDialog } from "./dialogs";
import { ForAdmins } from "./for-admins";
import { ROLE_TITLES } from "./roles";

const COLUMNS = { Name: "", Role: "w-32", Token: "w-60", "Last seen": "w-48" };
const DIALOGS = { role: RoleDialog, renew: RenewDialog, revoke: RevokeDialog };

export function People(): ReactNode {
  const info = useQuery(api.studio.info.queryOptions()).data;
  const query = useQuery(api.people.list.queryOptions(undefined, { refetchInterval: 5000 }));
  const paging = usePaging();
  const [isAdding, setAdding] = useState(false);
  const add = (
    <ForAdmins otherwise="Admins manage these">
      <Button icon={Plus} onClick={() => setAdding(true)}>
        Add a person
      </Button>
    </ForAdmins>
  );
  return (
    <Page title="People" lead="Each person has their own token, and what they do carries their name.">
      {info?.servesTeam === false && (
        <Notice tone="accent">
          This studio answers only on its own machine. To serve a team, start it with <code>--public-url</code> or{" "}
          <code>--listen</code>; the token of its address then no longer opens it.
        </Notice>
      )}
      <Card title="Tokens" actions={add} flush>
        <Loaded query={query}>
          {(people) =>
            people.length === 0 ? (
              <Empty>Nobody has a token of their own yet.</Empty>
            ) : (
              <>
                <Listing label="People" columns={COLUMNS} actions="w-72">
                  {pageOf(people, paging).map((person) => (
                    <PersonRow key={person.name} person={person} isYou={person.name === info?.person} />
                  ))}
                </Listing>
                <Pager total={people.length} paging={paging} />
              </>
            )
          }
        </Loaded>
      </Card>
      <AuditLog />
      {isAdding && <AddDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function PersonRow({ person, isYou }: { person: Person; isYou: boolean }): ReactNode {
  const { name, role, issuedAt, revokedAt, lastSeenAt } = person;
  const [asking, ask] = useState<keyof typeof DIALOGS>();
  const Dialog = asking && DIALOGS[asking];
  return (
    <tr className="h-11">
      <td>
        <div className="flex items-center gap-2">
          <span title={name} className="truncate font-medium">
            {name}
          </span>
          {isYou && <Badge tone="accent">You</Badge>}
        </div>
      </td>
      <td>{ROLE_TITLES[role]}</td>
      <td className="truncate text-muted">
        {revokedAt ? <Badge tone="bad">Revoked</Badge> : "Issued"} <Ago time={revokedAt ?? issuedAt} />
      </td>
      <td className="truncate text-muted">{lastSeenAt ? <Ago time={lastSeenAt} /> : "Never"}</td>
      <td>
        {!isYou && (
          <ForAdmins>
            <div className="flex justify-end gap-1">
              <Button onClick={() => ask("role")}>Change role</Button>
              <Button onClick={() => ask("renew")}>Renew</Button>
              <Button variant="danger" disabled={revokedAt !== null} onClick={() => ask("revoke")}>
                Revoke
              </Button>
            </div>
          </ForAdmins>
        )}
        {Dialog && <Dialog person={person} onClose={() => ask(undefined)} />}
      </td>
    </tr>
  );
}
