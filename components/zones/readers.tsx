import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Treatment, treatmentsOf } from "@/core/grants";
import { count, quotedList } from "@/core/words";
import { api } from "../api";
import { ForAdmins } from "../people/for-admins";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Listing } from "../ui/listing";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { Pager, pageOf, usePaging } from "../ui/pager";
import { type ReadToken, refreshLake, type Zone } from "./lake";

const MOST_GRANTS = 5;
const HELD_BACK: readonly (readonly [Treatment, string])[] = [
  ["drop", "dropped"],
  ["mask", "masked"],
  ["pseudonymise", "pseudonymised"],
];

interface Props {
  tokens: readonly ReadToken[];
  zones: readonly Zone[];
  onAdd(): void;
}

export function Readers({ tokens, zones, onAdd }: Props): ReactNode {
  const paging = usePaging();
  const add = (
    <Button icon={Plus} disabled={zones.length === 0} onClick={onAdd}>
      Add a reader
    </Button>
  );
  return (
    <Card title="Read tokens" actions={<ForAdmins otherwise="Admins manage these">{add}</ForAdmins>} flush>
      {tokens.length === 0 ? (
        <Empty>A read token lets one reader fetch some zones over HTTP, and reaches nothing else of the studio.</Empty>
      ) : (
        <Listing
          label="Read tokens"
          columns={{ Reader: "w-1/5", Gets: "", Made: "w-36", "Last read": "w-52" }}
          actions="w-28"
        >
          {pageOf(tokens, paging).map((token) => (
            <TokenRow key={token.id} token={token} zones={zones} />
          ))}
        </Listing>
      )}
      <Pager total={tokens.length} paging={paging} />
    </Card>
  );
}

function TokenRow({ token, zones }: { token: ReadToken; zones: readonly Zone[] }): ReactNode {
  const { id, name, grants, createdBy, createdAt, revokedAt, reads, lastReadAt, fault } = token;
  const [isAsking, setAsking] = useState(false);
  const revoke = useMutation(
    api.readTokens.revoke.mutationOptions({
      ...SHOWN_IN_PLACE,
      onSuccess: () => refreshLake().then(() => setAsking(false)),
    }),
  );
  return (
    <tr>
      <td title={name} className="truncate font-medium">
        {name}
      </td>
      <td className="wrap-anywhere">
        {grants.slice(0, MOST_GRANTS).map((grant) => (
          <div key={grant.zoneId}>
            {grant.zone}{" "}
            <span className="text-muted text-xs">
              {terms(
                grant,
                zones.find((zone) => zone.id === grant.zoneId),
              )}
            </span>
          </div>
        ))}
        {grants.length > MOST_GRANTS && (
          <div className="text-muted">and {count(grants.length - MOST_GRANTS, "more zone")}</div>
        )}
        {fault && !revokedAt && <div className="text-bad text-xs">Its last read failed. {fault}</div>}
      </td>
      <td title={`By ${createdBy}`} className="truncate text-muted">
        <Ago time={createdAt} />
      </td>
      <td className="truncate text-muted">
        {lastReadAt ? (
          <>
            <Ago time={lastReadAt} />, {count(reads, "read")}
          </>
        ) : (
          "Never"
        )}
      </td>
      <td className="text-right">
        {revokedAt ? (
          <Badge>Revoked</Badge>
        ) : (
          <ForAdmins>
            <Button variant="danger" onClick={() => setAsking(true)}>
              Revoke
            </Button>
          </ForAdmins>
        )}
        {isAsking && (
          <FormDialog
            title={`Revoke the token of "${name}"?`}
            action="Revoke the token"
            danger
            mutation={revoke}
            onSubmit={() => revoke.mutate({ tokenId: id })}
            onClose={() => setAsking(false)}
          >
            It reads nothing from now on, and what it is reading is broken off. This cannot be undone.
          </FormDialog>
        )}
      </td>
    </tr>
  );
}

function terms(grant: ReadToken["grants"][number], zone: Zone | undefined): string {
  if (!zone) return "has been deleted";
  const treated = treatmentsOf(zone.columns, grant);
  const clauses = HELD_BACK.flatMap(([treatment, word]) => {
    const names = treated.filter((column) => column.treatment === treatment).map(({ name }) => name);
    return names.length > 0 ? `${quotedList(names)} ${word}` : [];
  });
  return [...(grant.filter ? [`rows where ${grant.filter}`] : []), ...clauses].join("; ") || "in full";
}
