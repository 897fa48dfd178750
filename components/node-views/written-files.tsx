import { useMutation, useQuery } from "@tanstack/react-query";
import { FileText, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { api, type Outputs } from "../api";
import { formatBytes, formatTime } from "../format";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Scroller } from "../ui/scroller";
import { useFirst } from "../ui/use-first";
import { refresh, type Subject, type TabProps } from "./view";

const POLL_MS = 3000;

/** The files that a `write-file` node wrote, each with the versions that it replaced. */
export function WrittenFiles({ projectId, result, identity }: TabProps): ReactNode {
  const query = useQuery(api.deliveries.files.queryOptions({ projectId, result }, { refetchInterval: POLL_MS }));
  return <Loaded query={query}>{(files) => <Files {...{ projectId, result, identity, files }} />}</Loaded>;
}

function Files({ projectId, result, files }: Subject & { files: Outputs["deliveries"]["files"] }): ReactNode {
  const [shown, more] = useFirst(files, 50);
  const putBack = useMutation(api.deliveries.putBack.mutationOptions({ onSettled: refresh }));
  return (
    <Scroller className="flex flex-1 flex-col gap-4 p-3">
      {shown.map(({ path, intact, replaced }) => (
        <section key={path} aria-label={path} className="max-w-2xl">
          <h3 className="flex items-center gap-2 font-semibold">
            <FileText size={14} aria-hidden className="shrink-0 text-muted" />
            <span className="truncate">{path}</span>
            <Badge tone={intact ? "good" : "warn"}>{intact ? "As written" : "No longer as written"}</Badge>
          </h3>
          {replaced.length === 0 && <p className="mt-1 ml-5.5 text-muted">It has replaced no other file.</p>}
          <ul className="mt-1 ml-5.5">
            {replaced.map(({ digest, bytes, replacedAt, inPlace }) => (
              <li key={digest} className="flex h-9 items-center gap-4 border-t">
                <span className="flex-1">The file that was replaced on {formatTime(replacedAt)}</span>
                <span className="text-muted tabular-nums">{formatBytes(bytes)}</span>
                {inPlace ? (
                  <Badge tone="accent">In place now</Badge>
                ) : (
                  <Button
                    icon={Undo2}
                    disabled={putBack.isPending}
                    onClick={() => putBack.mutate({ projectId, result, path, version: digest })}
                  >
                    Put back
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </section>
      ))}
      {more}
    </Scroller>
  );
}
