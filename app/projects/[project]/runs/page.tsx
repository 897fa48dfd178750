import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Runs } from "@/components/history/runs";
import { ProjectPage, type ProjectRoute } from "@/components/shell/project-page";

export const metadata: Metadata = { title: "Runs · Sluice" };

export default async function RunsPage({ params }: ProjectRoute): Promise<ReactNode> {
  const { project } = await params;
  return (
    <ProjectPage projectId={project}>
      <Runs projectId={project} />
    </ProjectPage>
  );
}
