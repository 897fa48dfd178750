import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Revisions } from "@/components/history/revisions";
import { ProjectPage, type ProjectRoute } from "@/components/shell/project-page";

export const metadata: Metadata = { title: "Revisions · Sluice" };

export default async function RevisionsPage({ params }: ProjectRoute): Promise<ReactNode> {
  const { project } = await params;
  return (
    <ProjectPage projectId={project}>
      <Revisions projectId={project} />
    </ProjectPage>
  );
}
