"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "../api";
import { buttonClass } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { ProjectNav } from "./project-nav";

export interface ProjectRoute {
  params: Promise<{ project: string }>;
}

/** The frame of a project's pages, other than its editor. */
export function ProjectPage({ projectId, children }: { projectId: string; children: ReactNode }): ReactNode {
  const query = useQuery(api.projects.list.queryOptions());
  const project = query.data?.find(({ id, deletedAt }) => id === projectId && !deletedAt);
  // A list from before the project was made proves nothing.
  if (!project) return <Loaded query={query.isFetching ? { data: undefined, error: null } : query}>{NoProject}</Loaded>;
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-3 border-b bg-surface px-3">
        <span className="max-w-72 truncate font-semibold">{project.name}</span>
        <ProjectNav projectId={projectId} />
      </div>
      <div className="flex min-h-0 flex-1">{children}</div>
    </>
  );
}

function NoProject(): ReactNode {
  return (
    <Empty>
      There is no such project. If it was deleted, it can be recovered.
      <Link href="/projects" className={buttonClass()}>
        See all projects
      </Link>
    </Empty>
  );
}
