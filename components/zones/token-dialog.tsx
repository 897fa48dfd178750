import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deliveryPath, TREATMENTS, type Treatment } from "@/core/grants";
import { api } from "../api";
import { IconButton } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Input, Select } from "../ui/input";
import { Labelled } from "../ui/page";
import { TokenShownOnce } from "../ui/token-shown-once";
import { refreshLake, type Zone } from "./lake";

const TREATMENT_TITLES: Record<Treatment, string> = {
  show: "Show",
  pseudonymise: "Pseudonymise",
  mask: "Mask as ***",
  drop: "Drop",
};

interface Draft {
  readonly zone: Zone;
  readonly filter: string;
  readonly treatments: ReadonlyMap<string, Treatment>;
}

function draftFor(zone: Zone): Draft {
  return { zone, filter: "", treatments: new Map() };
}

export function TokenDialog({
  zones,
  first,
  onClose,
}: {
  zones: readonly Zone[];
  first?: Zone;
  onClose(): void;
}): ReactNode {
  const [name, setName] = useState("");
  const [drafts, setDrafts] = useState(first ? [draftFor(first)] : []);
  const create = useMutation(
    api.readTokens.create.mutationOptions({ ...SHOWN_IN_PLACE, gcTime: 0, onSuccess: refreshLake }),
  );
  if (create.data) return <NewToken token={create.data.token} zone={drafts[0]?.zone.name ?? ""} onClose={onClose} />;

  const others = zones.filter(({ id }) => !drafts.some(({ zone }) => zone.id === id));
  const grants = drafts.map(({ zone, filter, treatments }) => {
    const named = (wanted: Treatment): string[] =>
      [...treatments].flatMap(([column, treatment]) => (treatment === wanted ? column : []));
    return {
      zone: zone.name,
      filter: filter.trim() || undefined,
      drop: named("drop"),
      mask: named("mask"),
      pseudonymise: named("pseudonymise"),
    };
  });
  return (
    <FormDialog
      title="Add a reader"
      action="Make the token"
      mutation={create}
      onSubmit={() => create.mutate({ name, grants })}
      onClose={onClose}
    >
      <Labelled label="Reader">
        <Input
          required
          value={name}
          placeholder="Who or what will use it"
          onChange={({ target }) => setName(target.value)}
        />
      </Labelled>
      {drafts.map((draft) => (
        <GrantFields
          key={draft.zone.id}
          draft={draft}
          onChange={(changed) => setDrafts(drafts.flatMap((each) => (each === draft ? (changed ?? []) : each)))}
        />
      ))}
      {others.length > 0 && (
        <Select
          aria-label="Add a zone"
          required={drafts.length === 0}
          value=""
          onChange={({ target }) =>
            setDrafts([...drafts, ...others.filter(({ id }) => id === target.value).map(draftFor)])
          }
        >
          <option value="">Add a zone…</option>
          {others.map(({ id, name: title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </Select>
      )}
      <p className="text-muted text-xs">
        Equal values get equal pseudonyms, under a key of this token's own. Once a column is held back, those that the
        zone gains later are too.
      </p>
    </FormDialog>
  );
}

function GrantFields({ draft, onChange }: { draft: Draft; onChange(draft?: Draft): void }): ReactNode {
  const { zone, filter, treatments } = draft;
  return (
    <fieldset aria-label={zone.name} className="flex min-w-0 flex-col gap-2 rounded-md border px-3 pt-1.5 pb-3">
      <div className="flex items-center">
        <span className="flex-1 truncate font-semibold">{zone.name}</span>
        <IconButton label="Leave this zone out" icon={X} onClick={() => onChange()} />
      </div>
      <Labelled label="Only the rows where">
        <Input
          spellCheck={false}
          className="font-mono text-xs"
          placeholder="lambda x : x.region == 'north'"
          value={filter}
          onChange={({ target }) => onChange({ ...draft, filter: target.value })}
        />
      </Labelled>
      <div className="flex max-h-56 flex-col gap-1 overflow-auto">
        {zone.columns.map(({ name }) => (
          <div key={name} className="flex items-center gap-2">
            <span title={name} className="flex-1 truncate">
              {name}
            </span>
            <Select
              aria-label={name}
              value={treatments.get(name) ?? "show"}
              onChange={({ target }) =>
                onChange({ ...draft, treatments: new Map(treatments).set(name, target.value as Treatment) })
              }
            >
              {TREATMENTS.map((treatment) => (
                <option key={treatment} value={treatment}>
                  {TREATMENT_TITLES[treatment]}
                </option>
              ))}
            </Select>
          </div>
        ))}
      </div>
    </fieldset>
  );
}

function NewToken({ token, zone, onClose }: { token: string; zone: string; onClose(): void }): ReactNode {
  // An apostrophe is the one character of an encoded address that could end the shell's quotes.
  const address = window.location.origin + deliveryPath(zone, "csv").replaceAll("'", "%27");
  return (
    <TokenShownOnce title="The reader's token" token={token} onClose={onClose}>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-raised p-2.5 text-xs">
        {`curl --fail -H "Authorization: Bearer $TOKEN" \\\n  '${address}'`}
      </pre>
      <p className="text-muted">End the address in .jsonl or .parquet for those formats.</p>
    </TokenShownOnce>
  );
}
