import { ChevronRight, MessageCircleQuestion, TriangleAlert } from "lucide-react";
import Link from "next/link";
import { Fragment, memo, type ReactNode } from "react";
import { COMPOSED } from "@/core/edits/level";
import { count } from "@/core/words";
import { DraftInput } from "../forms/draft-input";
import { ProjectNav } from "../shell/project-nav";
import { Badge } from "../ui/badge";
import { Button, buttonClass } from "../ui/button";
import { StatusBadge } from "../ui/status";
import { CommandButton, CommandIconButton } from "./command-controls";
import { openRunsOf, outlineOf } from "./outline";
import { useEditorState, useSession } from "./session";
import { isComposed, isDirty } from "./state";

export const Toolbar = memo(function Toolbar(): ReactNode {
  const { editor } = useSession();
  const name = useEditorState((state) => state.history.present.name);
  const problems = useEditorState((state) => outlineOf(state).problems.length);
  return (
    <div data-canvas-keys className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface px-2">
      <title>{`${name} · Sluice`}</title>
      <DraftInput
        aria-label="Project name"
        quiet
        maxLength={200}
        className="field-sizing-content max-w-64 font-semibold"
        value={name}
        onCommit={(text) => text && editor.change((pipeline) => ({ ...pipeline, name: text }))}
      />
      <ProjectNav projectId={editor.projectId} />
      <SaveStatus />
      {problems > 0 && (
        <Button variant="quiet" onClick={() => editor.set({ selection: [], selectedLinks: [] })}>
          <TriangleAlert size={14} aria-hidden className="text-bad" />
          {count(problems, "problem")}
        </Button>
      )}
      <div className="flex">
        {(["undo", "redo", "note", "layOut", "menu"] as const).map((id) => (
          <CommandIconButton key={id} id={id} />
        ))}
      </div>
      <RunControls />
    </div>
  );
});

function SaveStatus(): ReactNode {
  const status = useEditorState((state) => (!isDirty(state) ? "Saved" : state.unsaved ? "Not saved" : "Saving…"));
  return (
    <span
      role="status"
      aria-label="Saving"
      className={`flex-1 whitespace-nowrap text-xs ${status === "Not saved" ? "text-bad" : "text-muted"}`}
    >
      {status}
    </span>
  );
}

function RunControls(): ReactNode {
  const { editor } = useSession();
  const status = useEditorState((state) => openRunsOf(state).at(-1)?.status);
  const isWaiting = useEditorState(
    (state) =>
      openRunsOf(state).length > 0 &&
      Object.values(outlineOf(state).steps).some(({ attempt }) => attempt?.status === "waiting"),
  );
  const last = useEditorState((state) => state.live?.lastRun?.status);
  const shown = status ?? last;
  const isBusy = status === "running" || status === "cancelling";
  return (
    <>
      <span role="status" aria-label="Run" className="flex">
        {shown && (
          <Link href={`/projects/${editor.projectId}/runs`} title="The latest run" className="flex rounded-full">
            <StatusBadge status={shown} />
          </Link>
        )}
      </span>
      {isWaiting && (
        <Link href={`/inbox?project=${editor.projectId}`} className={buttonClass("primary")}>
          <MessageCircleQuestion size={14} aria-hidden />
          Answer questions
        </Link>
      )}
      {!isBusy && <CommandButton id="rerun">Rerun failed</CommandButton>}
      <CommandButton id="cancel">Cancel</CommandButton>
      <CommandButton id="run" variant={status ? "plain" : "primary"}>
        Run
      </CommandButton>
    </>
  );
}

/** The way back out of nested subnetworks. */
export function Breadcrumbs(): ReactNode {
  const { editor } = useSession();
  const scope = useEditorState((state) => state.scope);
  const isFixed = useEditorState(isComposed);
  if (scope.length === 0) return null;
  return (
    <nav
      aria-label="Subnetwork"
      className="absolute top-2 left-2 z-10 flex max-w-[90%] items-center rounded-md border bg-surface p-0.5 shadow-xs"
    >
      {scope.map((_, depth) => {
        const path = scope.slice(0, depth + 1).join("/");
        return (
          <Fragment key={path}>
            <Button variant="quiet" onClick={() => editor.reveal(path)}>
              {scope[depth - 1] ?? "Whole pipeline"}
            </Button>
            <ChevronRight size={14} aria-hidden className="shrink-0 text-muted" />
          </Fragment>
        );
      })}
      <span aria-current="location" className="truncate px-2.5 font-medium">
        {scope.at(-1)}
      </span>
      {isFixed && (
        <Badge title={COMPOSED} className="mr-1">
          Follows from its settings
        </Badge>
      )}
    </nav>
  );
}
