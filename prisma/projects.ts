import { randomBytes } from "node:crypto";
import type { Pipeline } from "@/core/pipeline";
import { type Db, inserted } from "./client";

export interface Revision {
  readonly number: number;
  readonly pipeline: Pipeline;
}

export function newId(): string {
  return randomBytes(8).toString("hex");
}

export async function createProject(db: Db, pipeline: Pipeline, author: string, id = newId()): Promise<string> {
  await db.project.create({ data: { id, revisions: { create: { number: 1, ...revisionData(pipeline, author) } } } });
  return id;
}

/** The given revision, or the latest. */
export async function findRevision(db: Db, projectId: string, number?: number): Promise<Revision | undefined> {
  const row = await db.revision.findFirst({ where: { projectId, number }, orderBy: { number: "desc" } });
  return row ? { number: row.number, pipeline: JSON.parse(row.document) } : undefined;
}

/** Adds the revision after `base`. False if someone else has done so first. */
export function addRevision(
  db: Db,
  projectId: string,
  base: number,
  pipeline: Pipeline,
  author: string,
): Promise<boolean> {
  return inserted(db.revision.create({ data: { projectId, number: base + 1, ...revisionData(pipeline, author) } }));
}

/** The project that holds a pipeline file's decisions and state, with a revision for the file as it is now. */
export async function projectForFile(
  db: Db,
  file: string,
  pipeline: Pipeline,
  author: string,
): Promise<{ projectId: string; revision: number }> {
  const { id: projectId } = await db.project.upsert({
    where: { file },
    create: { id: newId(), file },
    update: { file },
  });
  for (;;) {
    const latest = await findRevision(db, projectId);
    const base = latest?.number ?? 0;
    if (JSON.stringify(latest?.pipeline) === JSON.stringify(pipeline)) return { projectId, revision: base };
    if (await addRevision(db, projectId, base, pipeline, author)) return { projectId, revision: base + 1 };
  }
}

function revisionData(pipeline: Pipeline, author: string): { name: string; document: string; author: string } {
  return { name: pipeline.name, document: JSON.stringify(pipeline), author };
}
