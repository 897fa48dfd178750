import { type ReactNode, useEffect, useState } from "react";
import { droppedFiles } from "./dropped-files";
import { useSession } from "./session";
import { takeFiles } from "./sources";

/** Takes files that are dropped anywhere in the window. A near miss would otherwise make the browser leave the page. */
export function FileDrop(): ReactNode {
  const session = useSession();
  const [isOffered, setOffered] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOffered(event.type === "dragover" || event.relatedTarget !== null);
      if (event.type === "drop") void takeFiles(session, droppedFiles(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [session]);
  return (
    isOffered && (
      <div className="pointer-events-none fixed inset-2 z-50 flex items-end justify-center rounded-xl border-2 border-accent border-dashed bg-accent/10 p-8">
        <span className="rounded-md bg-accent px-3 py-1.5 font-medium text-on-accent">
          Drop to add these files to the project
        </span>
      </div>
    )
  );
}
