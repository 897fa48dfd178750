import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Automation } from "@/components/automation/automation";
import { ProjectPage, type ProjectRoute } from "@/components/shell/project-page";

export const metadata: Metadata = { title: "Automation · Sluice" };

export default async function AutomationPage({ params }: ProjectRoute): Promise<ReactNode> {
  const { project } = await params;
  return (
    <ProjectPage projectId={project}>
      <Automation projectId={project} />
    </ProjectPage>
  );
}
