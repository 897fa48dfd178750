import { FolderOpen, FolderUp, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FileButton } from "../forms/file-button";
import { PathBrowser } from "../forms/path-browser";
import { Button } from "../ui/button";
import { Key } from "../ui/hint";
import { useSession } from "./session";
import { draftFrom, takeFiles } from "./sources";

const STAGES = ["Read", "Match columns", "Find duplicates", "Merge", "Write"];

/** What an empty project shows. */
export function Invitation(): ReactNode {
  const session = useSession();
  const [isBrowsing, setBrowsing] = useState(false);
  return (
    <div className="pointer-events-none absolute inset-0 z-10 grid place-items-center p-6">
      <section className="pointer-events-auto flex max-w-xl flex-col items-center gap-4 rounded-xl border-2 border-line-strong border-dashed bg-surface px-10 py-9 text-center">
        <span className="grid size-12 place-items-center rounded-full bg-accent-soft text-accent">
          <Upload size={22} aria-hidden />
        </span>
        <h2 className="font-semibold text-lg">Drop your files or a folder here</h2>
        <p className="text-muted">
          Their columns and spellings need not agree. Sluice drafts the pipeline that makes one clean table of them.
        </p>
        <ol className="flex items-center text-muted text-xs">
          {STAGES.map((stage) => (
            <li
              key={stage}
              className="flex items-center before:h-px before:w-4 before:bg-line-strong first:before:hidden"
            >
              <span className="rounded-md border px-2 py-1">{stage}</span>
            </li>
          ))}
        </ol>
        <div className="mt-1 flex flex-wrap justify-center gap-2">
          <Button variant="primary" icon={FolderOpen} onClick={() => setBrowsing(true)}>
            Pick a studio folder
          </Button>
          <FileButton icon={Upload} label="Upload files" many onChoose={(files) => takeFiles(session, files)} />
          <FileButton icon={FolderUp} label="Upload a folder" folder onChoose={(files) => takeFiles(session, files)} />
        </div>
        <p className="text-muted text-xs">
          Or start from nothing: drag a node from the palette, or press <Key>A</Key>.
        </p>
      </section>
      {isBrowsing && (
        <PathBrowser
          pick="folder"
          onClose={() => setBrowsing(false)}
          onPick={(path) => draftFrom(session.editor, path)}
        />
      )}
    </div>
  );
}
