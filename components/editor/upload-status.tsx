import type { ReactNode } from "react";
import { useStore } from "zustand";
import { quotedList } from "@/core/words";
import { formatBytes } from "../format";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { useSession } from "./session";

/** An upload's progress, and the question that it asks before it replaces a file. */
export function UploadStatus(): ReactNode {
  const { clash, progress } = useStore(useSession().uploader.store);
  if (clash) {
    const isOne = clash.names.length === 1;
    return (
      <Dialog
        title={isOne ? "Replace this file?" : "Replace these files?"}
        onClose={() => clash.answer("cancel")}
        actions={
          <>
            <Button onClick={() => clash.answer("cancel")}>Cancel</Button>
            <Button onClick={() => clash.answer("keep-both")}>Keep both</Button>
            <Button variant="danger" onClick={() => clash.answer("replace")}>
              Replace
            </Button>
          </>
        }
      >
        <p className="wrap-anywhere">This project's uploads already hold {quotedList(clash.names)}.</p>
        <p className="mt-2 text-muted">
          Replace a file with a newer export of the same source, and your decisions about its records still apply. That
          cannot be undone. Keep both, and the new file gets a number and counts as another source.
        </p>
      </Dialog>
    );
  }
  if (!progress) return null;
  return (
    <section
      aria-label="Upload"
      className="fixed bottom-4 left-1/2 z-30 flex w-96 -translate-x-1/2 items-center gap-3 rounded-lg border bg-surface p-3 shadow-lg"
    >
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <span className="truncate font-medium">Uploading {progress.name}</span>
        <progress
          aria-label="Uploaded"
          className="h-1.5 w-full accent-accent"
          value={progress.sent}
          max={progress.total}
        />
        <span className="text-muted text-xs tabular-nums">
          {formatBytes(progress.sent)} of {formatBytes(progress.total)}
        </span>
      </div>
      <Button onClick={progress.cancel}>Cancel</Button>
    </section>
  );
}
