import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type PipelineNode, pipelineSchema } from "@/core/pipeline";
import { UPLOADS } from "@/core/uploads";
import { installedFile } from "@/engine/installation";
import { currentPerson } from "@/engine/person";
import type { Workspace } from "@/engine/workspace";
import type { Db } from "@/prisma/client";
import { createProject, newId } from "@/prisma/projects";

/** Gives a studio with no project one to open. Its files go among its uploads, so the user's folder is not touched. */
export async function addExampleIfEmpty(db: Db, workspace: Workspace): Promise<void> {
  if (await db.project.findFirst({ where: { file: null } })) return;
  const folder = installedFile("examples/customers");
  const pipeline = pipelineSchema.parse(JSON.parse(await readFile(join(folder, "pipeline.json"), "utf8")));
  const id = newId();
  await cp(join(folder, "sources"), join(workspace.uploads(id), "sources"), { recursive: true });
  await createProject(db, { ...pipeline, nodes: pipeline.nodes.map(amongUploads) }, currentPerson(), id);
}

function amongUploads(node: PipelineNode): PipelineNode {
  return node.config?.path ? { ...node, config: { ...node.config, path: UPLOADS + node.config.path } } : node;
}
