import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { useEditorState, useSession } from "./session";

const BAR = "flex shrink-0 items-center gap-2 border-b px-3 py-1.5";

/** Says why the document is not being saved, or why the canvas is not being kept up to date. */
export function SaveNotice({ fault }: { fault?: string }): ReactNode {
  const { autosave } = useSession();
  const unsaved = useEditorState((state) => state.unsaved);
  if (unsaved && "theirs" in unsaved) {
    return (
      <div role="alert" className={`${BAR} bg-warn-soft`}>
        <p className="flex-1 text-warn">
          <strong>This pipeline was changed elsewhere, so your changes are not saved yet.</strong> Keep yours, and
          theirs stays under Revisions, as revision {unsaved.theirs.revision}. Take theirs, and Undo brings yours back.
        </p>
        <Button onClick={() => autosave.resolve("theirs")}>Take theirs</Button>
        <Button onClick={() => autosave.resolve("mine")}>Keep mine</Button>
      </div>
    );
  }
  const message = unsaved
    ? `Your changes are not saved (${unsaved.error}). Keep this tab open: it goes on trying.`
    : fault && `The canvas may be out of date (${fault}).`;
  return (
    message && (
      <p role="alert" className={`${BAR} bg-bad-soft text-bad`}>
        {message}
      </p>
    )
  );
}
