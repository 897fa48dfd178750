import { useMutation } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { DELIVERY_FORMATS } from "@/core/grants";
import { folded } from "@/core/zones";
import { api } from "../api";
import { ForAdmins } from "../people/for-admins";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { DownloadMenu } from "../ui/download-menu";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { SearchInput } from "../ui/input";
import { Listing } from "../ui/listing";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { Pager, pageOf, usePaging } from "../ui/pager";
import { FRESHNESS, refreshLake, STORAGE_TITLES, type Zone } from "./lake";

export function ZoneList({ zones, onShare }: { zones: readonly Zone[]; onShare(zone: Zone): void }): ReactNode {
  const [sought, setSought] = useState("");
  const paging = usePaging();
  const shown = zones.filter(({ name }) => folded(name).includes(folded(sought)));
  const finder = zones.length > 1 && (
    <SearchInput
      label="Find a zone"
      value={sought}
      onSearch={(text) => {
        setSought(text);
        paging.turnTo(0);
      }}
    />
  );
  return (
    <Card title="Use-case zones" actions={finder} flush>
      {shown.length === 0 ? (
        <Empty>
          {sought
            ? "No zone matches."
            : "End a pipeline with a Zone node and run it, and its result is published here."}
        </Empty>
      ) : (
        <Listing
          label="Zones"
          columns={{ Zone: "w-1/5", Kept: "w-36", Rows: "w-28 text-right", Changed: "w-36", Freshness: "" }}
          actions="w-52"
        >
          {pageOf(shown, paging).map((zone) => (
            <ZoneRow key={zone.id} zone={zone} onShare={() => onShare(zone)} />
          ))}
        </Listing>
      )}
      <Pager total={shown.length} paging={paging} />
    </Card>
  );
}

function ZoneRow({ zone, onShare }: { zone: Zone; onShare(): void }): ReactNode {
  const { name, storage, connection, rows, changedAt, freshness, why } = zone;
  const [isAsking, setAsking] = useState(false);
  const remove = useMutation(api.zones.remove.mutationOptions({ ...SHOWN_IN_PLACE, onSuccess: refreshLake }));
  return (
    <tr>
      <td title={name} className="truncate font-medium">
        {name}
      </td>
      <td className="truncate text-muted">{connection ? `In "${connection}"` : STORAGE_TITLES[storage]}</td>
      <td className="text-right">{rows?.toLocaleString("en-US") ?? <span className="text-muted">on request</span>}</td>
      <td className="truncate text-muted">
        <Ago time={changedAt} />
      </td>
      <td>
        <div className="flex items-center gap-2">
          <Badge tone={FRESHNESS[freshness].tone}>{FRESHNESS[freshness].label}</Badge>
          <span className="text-muted text-xs">{why}</span>
        </div>
      </td>
      <td>
        <div className="flex justify-end gap-1">
          <ForAdmins>
            <Button onClick={onShare}>Add a reader</Button>
          </ForAdmins>
          <DownloadMenu
            trigger={<Button variant="quiet" icon={Download} aria-label="Download" />}
            formats={DELIVERY_FORMATS}
            addressOf={(format) => `/api/zones/download?${new URLSearchParams({ zone: name, format })}`}
          />
          <IconButton label="Delete" icon={Trash2} onClick={() => setAsking(true)} />
        </div>
        {isAsking && (
          <FormDialog
            title={`Delete "${name}"?`}
            action="Delete the zone"
            danger
            mutation={remove}
            onSubmit={() => remove.mutate({ name })}
            onClose={() => setAsking(false)}
          >
            Its readers lose it for good. If its pipeline runs again it makes a new zone, which no token reaches yet.
            {connection && " Its table stays in the database."}
          </FormDialog>
        )}
      </td>
    </tr>
  );
}
