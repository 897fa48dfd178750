import { useMutation, useQuery } from "@tanstack/react-query";
import { ChevronRight, File, Folder, Trash2, Upload } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { UPLOADS } from "@/core/uploads";
import type { FolderEntry } from "@/server/routers/files";
import { api, queryClient } from "../api";
import { useSession } from "../editor/session";
import type { Incoming } from "../editor/uploader";
import { formatBytes } from "../format";
import { Button, IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Input } from "../ui/input";
import { Empty, Notice } from "../ui/notice";
import { FileButton } from "./file-button";

interface Props {
  pick: "file" | "folder" | "destination";
  /** The path that is set now. The browser opens beside it. */
  current?: string;
  onPick(path: string): unknown;
  onClose(): void;
}

/** A folder: among the uploads or in the studio's folder, and the names that lead to it. */
type Place = { readonly isUpload: boolean; readonly parts: readonly string[] };

function placeOf(path: string): Place {
  const isUpload = path.startsWith(UPLOADS);
  return {
    isUpload,
    parts: path
      .slice(isUpload ? UPLOADS.length : 0)
      .split("/")
      .filter((part) => part && part !== "."),
  };
}

function pathOf({ isUpload, parts }: Place, ...more: string[]): string {
  const path = [...parts, ...more].join("/");
  return isUpload ? UPLOADS + path : path || ".";
}

/** Browses the studio's folder and the project's uploads. */
export function PathBrowser({ pick, current = "", onPick, onClose }: Props): ReactNode {
  const { editor, uploader } = useSession();
  const start = placeOf(current);
  const [place, setPlace] = useState(pick === "folder" ? start : { ...start, parts: start.parts.slice(0, -1) });
  const [name, setName] = useState(start.parts.at(-1) ?? "table.csv");
  const { data, error } = useQuery(api.files.browse.queryOptions({ projectId: editor.projectId, path: pathOf(place) }));
  const choose = (path: string): void => {
    onClose();
    onPick(path);
  };
  const upload = useMutation({
    mutationFn: async (files: Incoming[]): Promise<void> => {
      // A folder's reader takes all below it, so files for a folder get one of their own.
      const parts = place.isUpload && place.parts.length > 0 ? place.parts : pick === "folder" ? ["sources"] : [];
      const [path] = await uploader.upload(files, parts.map((part) => `${part}/`).join(""));
      if (path && pick === "file") choose(path);
      else if (path) setPlace({ isUpload: true, parts });
    },
  });
  const open = (entry: FolderEntry): void => {
    if (entry.isFolder) setPlace(placeOf(entry.path));
    else if (pick === "file") choose(entry.path);
    else setName(entry.name);
  };
  const isTaken = data?.entries.some((entry) => entry.name === name) && pathOf(place, name) !== current;
  const actions =
    pick === "destination" ? (
      <>
        <Input
          aria-label="File name"
          className="flex-1"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button variant="primary" disabled={!name.trim()} onClick={() => choose(pathOf(place, name.trim()))}>
          {isTaken ? "Write over this file" : "Write here"}
        </Button>
      </>
    ) : (
      <>
        {upload.isPending && (
          <span role="status" className="self-center text-muted">
            Uploading…
          </span>
        )}
        <FileButton
          icon={Upload}
          label={pick === "file" ? "Upload a file" : "Upload files"}
          many={pick === "folder"}
          onChoose={upload.mutate}
        />
        {pick === "folder" && (
          <Button variant="primary" onClick={() => choose(pathOf(place))}>
            Use this folder
          </Button>
        )}
      </>
    );
  return (
    <Dialog
      title={{ file: "Pick a file", folder: "Pick a folder", destination: "Pick where to write" }[pick]}
      onClose={onClose}
      actions={actions}
    >
      <Trail place={place} withUploads={pick !== "destination"} onGo={setPlace} />
      <div className="mt-2 flex h-72 flex-col overflow-y-auto rounded-md border p-1">
        {error && <Notice tone="bad">{error.message}</Notice>}
        {data?.entries.length === 0 && <Empty>There is nothing here.</Empty>}
        {data?.entries.map((entry) => (
          <Entry
            key={entry.path}
            entry={entry}
            disabled={pick === "folder" && !entry.isFolder}
            onOpen={() => open(entry)}
          />
        ))}
        {data?.truncated && (
          <p className="p-2 text-muted">There is more here than can be listed. Type the path instead.</p>
        )}
      </div>
    </Dialog>
  );
}

function Trail({
  place,
  withUploads,
  onGo,
}: {
  place: Place;
  withUploads: boolean;
  onGo(place: Place): void;
}): ReactNode {
  return (
    <nav aria-label="Folder" className="flex flex-wrap items-center gap-0.5">
      <Button variant="quiet" onClick={() => onGo({ ...place, parts: [] })}>
        {place.isUpload ? "Uploads" : "Studio folder"}
      </Button>
      {place.parts.map((part, index) => {
        const to = { ...place, parts: place.parts.slice(0, index + 1) };
        return (
          <Fragment key={pathOf(to)}>
            <ChevronRight size={14} aria-hidden className="text-muted" />
            <Button variant="quiet" onClick={() => onGo(to)}>
              <span className="max-w-40 truncate">{part}</span>
            </Button>
          </Fragment>
        );
      })}
      {(withUploads || place.isUpload) && (
        <Button className="ml-auto" onClick={() => onGo({ isUpload: !place.isUpload, parts: [] })}>
          {place.isUpload ? "Show the studio folder" : "Show uploads"}
        </Button>
      )}
    </nav>
  );
}

function Entry({ entry, disabled, onOpen }: { entry: FolderEntry; disabled: boolean; onOpen(): void }): ReactNode {
  const { projectId } = useSession().editor;
  const [isDoomed, setDoomed] = useState(false);
  const remove = useMutation(
    api.files.removeUpload.mutationOptions({
      onSuccess: () => queryClient.invalidateQueries(api.files.browse.queryFilter()),
    }),
  );
  const Icon = entry.isFolder ? Folder : File;
  return (
    <div className="flex shrink-0">
      <button
        type="button"
        disabled={disabled}
        className="flex h-7 min-w-0 flex-1 items-center gap-2 rounded px-2 text-left enabled:hover:bg-raised disabled:text-muted"
        onClick={onOpen}
      >
        <Icon size={14} aria-hidden className={entry.isFolder ? "shrink-0 text-accent" : "shrink-0 text-muted"} />
        <span className="flex-1 truncate">{entry.name}</span>
        {!entry.isFolder && <span className="text-muted text-xs tabular-nums">{formatBytes(entry.bytes)}</span>}
      </button>
      {isDoomed ? (
        <Button
          variant="danger"
          autoFocus
          onBlur={() => setDoomed(false)}
          onClick={() => remove.mutate({ projectId, path: entry.path })}
        >
          Delete for good
        </Button>
      ) : (
        entry.path.startsWith(UPLOADS) && (
          <IconButton label={`Delete ${entry.name}`} icon={Trash2} onClick={() => setDoomed(true)} />
        )
      )}
    </div>
  );
}
