import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type PipelineNode, pipelineSchema } from "@/core/pipeline";
import { UPLOADS } from "@/core/uploads";
import { installedFile } from "@/engine/installation";
import { currentPerson } from "@/engine/person";
import type { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import type { Db } from "@/prisma/client";
import { createProject, newId } from "@/prisma/projects";

/** The folders of `examples/`, each with a `pipeline.json`. The studio opens on the first. */
const EXAMPLES = ["customers", "campus", "listings"];

/** Gives a studio with no project some to open. Their files go among their uploads, so the user's folder is not touched. */
export async function addExamplesIfEmpty(db: Db, workspace: Workspace): Promise<void> {
  if (await db.project.findFirst({ where: { file: null } })) return;
  // Projects are listed with the latest first.
  for (const name of EXAMPLES.toReversed()) await addExample(installedFile(`examples/${name}`), db, workspace);
}

async function addExample(folder: string, db: Db, workspace: Workspace): Promise<void> {
  const pipeline = pipelineSchema.parse(JSON.parse(await readFile(join(folder, "pipeline.json"), "utf8")));
  const id = newId();
  for (const { type, config } of pipeline.nodes) {
    if (typeof config?.path !== "string" || catalog.get(type)?.role !== "source") continue;
    await cp(join(folder, config.path), join(workspace.uploads(id), config.path), { recursive: true });
  }
  await createProject(db, { ...pipeline, nodes: pipeline.nodes.map(amongUploads) }, currentPerson(), id);
}

function amongUploads(node: PipelineNode): PipelineNode {
  return node.config?.path ? { ...node, config: { ...node.config, path: UPLOADS + node.config.path } } : node;
}
