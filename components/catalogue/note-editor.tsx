import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../api";
import { usePlace } from "./place";
import type { TableEntry } from "./table-page";
import { refetchCatalogue } from "./use-status";

const BARE = "rounded-md border border-transparent px-1.5 placeholder:text-muted hover:border-line focus:bg-surface";

interface NoteEditorProps {
  entry: TableEntry;
  /** Null for the table itself. */
  column: string | null;
  /** The database's own, which shows until someone writes a description. */
  comment: string | null;
}

/** A description and tags, edited in place. Each is saved when it is left. */
export function NoteEditor({ entry: { profile, notes }, column, comment }: NoteEditorProps): ReactNode {
  const [{ source }] = usePlace();
  const note = notes.find((written) => written.column === column);
  const { mutate, variables, isPending } = useMutation(
    api.catalogue.annotate.mutationOptions({ onSuccess: refetchCatalogue, scope: { id: "notes" } }),
  );
  const subject = { source, table: profile.table, column };
  const tags = (isPending && variables.tags) || (note?.tags ?? []);
  const [draft, setDraft] = useState<string>();
  const name = column ?? profile.table;

  function saveDescription(): void {
    if (draft === undefined) return;
    // What could not be saved stays in the box.
    const onSuccess = (): void => setDraft((now) => (now === draft ? undefined : now));
    mutate({ ...subject, description: draft }, { onSuccess });
  }
  function addTags(box: HTMLInputElement): void {
    const added = box.value.split(",").flatMap((tag) => tag.trim() || []);
    if (added.length > 0) mutate({ ...subject, tags: [...new Set([...tags, ...added])] });
    box.value = "";
  }

  return (
    <div className="-mx-1.5 flex min-w-0 flex-col gap-0.5">
      <textarea
        aria-label={`Description of ${name}`}
        title={note && `Last edited by ${note.editedBy}`}
        placeholder={comment ?? "Add a description"}
        rows={1}
        maxLength={10_000}
        className={`${BARE} field-sizing-content max-h-28 w-full resize-none py-0.5`}
        value={draft ?? note?.description ?? ""}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={saveDescription}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          saveDescription();
        }}
      />
      <div className="flex flex-wrap items-center gap-1 text-xs">
        {tags.map((tag) => (
          <span
            key={tag}
            className="flex h-6 max-w-full items-center rounded-full bg-accent-soft pl-2.5 text-accent first:ml-1.5"
          >
            <span className="truncate">{tag}</span>
            <button
              type="button"
              aria-label={`Remove the tag ${tag}`}
              className="grid size-6 shrink-0 place-items-center rounded-full"
              onClick={() => mutate({ ...subject, tags: tags.filter((other) => other !== tag) })}
            >
              <X size={12} aria-hidden />
            </button>
          </span>
        ))}
        <input
          aria-label={`Add a tag to ${name}`}
          placeholder="Add a tag"
          maxLength={60}
          className={`${BARE} h-6 w-28`}
          onBlur={({ target }) => addTags(target)}
          onKeyDown={(event) => event.key === "Enter" && addTags(event.currentTarget)}
        />
      </div>
    </div>
  );
}
