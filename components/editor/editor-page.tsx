"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { api } from "../api";
import { Canvas } from "../canvas/canvas";
import { buttonClass } from "../ui/button";
import { Empty } from "../ui/notice";
import { BottomPanel } from "./bottom-panel";
import { CommandMenu } from "./command-menu";
import { FileDrop } from "./file-drop";
import { Inspector } from "./inspector";
import { Invitation } from "./invitation";
import { Palette } from "./palette";
import { plugInsQuery } from "./plug-ins";
import { SaveNotice } from "./save-notice";
import { SessionContext, sessionFor, useEditorState, useSession } from "./session";
import { Breadcrumbs, Toolbar } from "./toolbar";
import { UploadStatus } from "./upload-status";
import { useLive } from "./use-live";
import { useShortcuts } from "./use-shortcuts";

export function EditorPage({ projectId }: { projectId: string }): ReactNode {
  const plugIns = useQuery(plugInsQuery);
  const { data, ...query } = useQuery(
    api.projects.pipeline.queryOptions({ projectId }, { refetchOnWindowFocus: false }),
  );
  const error = query.error ?? plugIns.error;
  if (data && plugIns.data) {
    return (
      <SessionContext value={sessionFor(projectId, data)}>
        <Toolbar />
        <Connection />
        <Panes />
        <CommandMenu />
        <FileDrop />
        <UploadStatus />
      </SessionContext>
    );
  }
  if (!error) return <Empty>Opening the project…</Empty>;
  return (
    <Empty>
      <p role="alert">{error.message}</p>
      <Link href="/projects" className={buttonClass()}>
        See all projects
      </Link>
    </Empty>
  );
}

/** Polling renders this alone, and not the panes. */
function Connection(): ReactNode {
  return <SaveNotice fault={useLive(useSession())} />;
}

const Panes = memo(function Panes(): ReactNode {
  useShortcuts(useSession());
  const isEmpty = useEditorState(({ history: { present } }) => present.nodes.length === 0 && !present.notes?.length);
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex min-h-0 flex-1">
          <Palette />
          <Canvas>
            <Breadcrumbs />
            {isEmpty && <Invitation />}
          </Canvas>
        </div>
        {!isEmpty && <BottomPanel />}
      </div>
      {!isEmpty && <Inspector />}
    </div>
  );
});
