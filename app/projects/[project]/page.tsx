import type { ReactNode } from "react";
import { EditorPage } from "@/components/editor/editor-page";

export default async function Page({ params }: { params: Promise<{ project: string }> }): Promise<ReactNode> {
  const { project } = await params;
  return <EditorPage key={project} projectId={project} />;
}
