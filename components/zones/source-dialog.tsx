import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { DEFAULT_QUIET_SECONDS } from "@/core/landing";
import { client } from "../api";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { FIELD, Input } from "../ui/input";
import { Labelled } from "../ui/page";
import { Tick } from "../ui/tick";
import { refreshLake, type Source } from "./lake";

export function SourceDialog({ saved, onClose }: { saved?: Source; onClose(): void }): ReactNode {
  const [name, setName] = useState(saved?.name ?? "");
  const [folder, setFolder] = useState(saved?.folder ?? "");
  const [quiet, setQuiet] = useState(String(saved?.quietSeconds ?? DEFAULT_QUIET_SECONDS));
  const [needsMarker, setNeedsMarker] = useState(saved?.needsMarker ?? false);
  const [key, setKey] = useState(saved?.publicKey ?? "");
  const save = useMutation({
    ...SHOWN_IN_PLACE,
    mutationFn: () =>
      (saved ? client.landing.changeSource : client.landing.addSource).mutate({
        name,
        folder: folder.trim() || null,
        quietSeconds: Number(quiet),
        needsMarker,
        publicKey: key.trim() || null,
      }),
    onSuccess: () => refreshLake().then(onClose),
  });
  return (
    <FormDialog
      title={saved ? `The source "${saved.name}"` : "Add a source"}
      action="Save"
      mutation={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      {!saved && (
        <Labelled label="Name">
          <Input
            required
            value={name}
            placeholder="north-depot"
            onChange={({ target }) => setName(target.value.toLowerCase().replaceAll(" ", "-"))}
          />
        </Labelled>
      )}
      <Labelled label="Folder to watch, if any">
        <Input
          value={folder}
          placeholder="A folder inside the studio's, such as incoming/north"
          onChange={({ target }) => setFolder(target.value)}
        />
      </Labelled>
      {folder.trim() && (
        <>
          <Labelled label="Seconds that a file must stay unchanged">
            <Input
              type="number"
              required
              min={1}
              max={86_400}
              className="w-28"
              value={quiet}
              onChange={({ target }) => setQuiet(target.value)}
            />
          </Labelled>
          <Tick checked={needsMarker} onChange={setNeedsMarker}>
            Also wait for the sender to write NAME.done
          </Tick>
        </>
      )}
      <Labelled label="Public key, if files must be signed">
        <textarea
          rows={5}
          spellCheck={false}
          className={clsx(FIELD, "py-1.5 font-mono text-xs")}
          placeholder="-----BEGIN PUBLIC KEY-----"
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
      </Labelled>
      <p className="text-muted text-xs">
        With a key, each file needs its signature beside it, as from{" "}
        <code>openssl dgst -sha256 -sign key.pem -out NAME.sig NAME</code>. When you upload, choose both.
      </p>
    </FormDialog>
  );
}
