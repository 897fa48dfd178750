import { useMutation } from "@tanstack/react-query";
import { Pencil, Plus, Trash2, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { count } from "@/core/words";
import { api } from "../api";
import type { Incoming } from "../editor/uploader";
import { FileButton } from "../forms/file-button";
import { Ago } from "../ui/ago";
import { Button, IconButton } from "../ui/button";
import { Listing } from "../ui/listing";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { Pager, pageOf, usePaging } from "../ui/pager";
import { refreshLake, type Source } from "./lake";
import { sendFiles } from "./send-files";
import { SourceDialog } from "./source-dialog";

const MOST_WAITING = 5;

export function Sources({ sources }: { sources: readonly Source[] }): ReactNode {
  const [editing, setEditing] = useState<{ saved?: Source }>();
  const paging = usePaging();
  return (
    <Card
      title="Sources"
      flush
      actions={
        <Button icon={Plus} onClick={() => setEditing({})}>
          Add a source
        </Button>
      }
    >
      {sources.length === 0 ? (
        <Empty>
          A source is whoever sends you files: by upload, through the API, or into a folder that is watched.
        </Empty>
      ) : (
        <Listing
          label="Sources"
          columns={{ Source: "w-44", "Watched folder": "", "Public key": "w-44", "Last arrival": "w-40" }}
          actions="w-52"
        >
          {pageOf(sources, paging).map((saved) => (
            <SourceRow key={saved.name} source={saved} onEdit={() => setEditing({ saved })} />
          ))}
        </Listing>
      )}
      <Pager total={sources.length} paging={paging} />
      {editing && <SourceDialog saved={editing.saved} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}

function SourceRow({ source, onEdit }: { source: Source; onEdit(): void }): ReactNode {
  const { name, folder, keyFingerprint, lastArrivedAt, fault, waiting } = source;
  const remove = useMutation(api.landing.removeSource.mutationOptions({ onSuccess: refreshLake }));
  return (
    <tr>
      <td title={name} className="truncate font-medium">
        {name}
      </td>
      <td>
        <div className="truncate">{folder ?? <span className="text-muted">None</span>}</div>
        {fault && <div className="wrap-anywhere text-bad text-xs">{fault}</div>}
        {waiting.slice(0, MOST_WAITING).map((file) => (
          <div key={file.name} className="wrap-anywhere text-muted text-xs">
            {file.name}: {file.reason}
          </div>
        ))}
        {waiting.length > MOST_WAITING && <div className="text-muted text-xs">More files are waiting.</div>}
      </td>
      <td title={keyFingerprint ?? undefined} className="text-muted">
        {keyFingerprint ? <span className="font-mono text-xs">{keyFingerprint.slice(0, 16)}</span> : "None"}
      </td>
      <td className="truncate text-muted">{lastArrivedAt ? <Ago time={lastArrivedAt} /> : "Never"}</td>
      <td>
        <div className="flex justify-end gap-1">
          <FileButton label="Upload" icon={Upload} many onChoose={(files) => upload(name, files)} />
          <IconButton label="Edit" icon={Pencil} onClick={onEdit} />
          {source.versions + source.quarantined + source.landed === 0 && (
            <IconButton label="Remove" icon={Trash2} onClick={() => remove.mutate({ name })} />
          )}
        </div>
      </td>
    </tr>
  );
}

async function upload(source: string, files: readonly Incoming[]): Promise<void> {
  const id = toast.loading("Sending");
  await sendFiles(source, files, (name) => toast.loading(`Sending "${name}"`, { id })).then(
    (sent) => toast.success(`${count(sent, "file")} landed.`, { id }),
    (error: Error) => toast.error(error.message, { id }),
  );
  await refreshLake();
}
