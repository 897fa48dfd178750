import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Decisions } from "@/components/decisions/decisions";
import { ProjectPage, type ProjectRoute } from "@/components/shell/project-page";

export const metadata: Metadata = { title: "Decisions · Sluice" };

export default async function DecisionsPage({ params }: ProjectRoute): Promise<ReactNode> {
  const { project } = await params;
  return (
    <ProjectPage projectId={project}>
      <Decisions projectId={project} />
    </ProjectPage>
  );
}
