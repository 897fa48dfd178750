import { findRevision, type Revision } from "@/prisma/projects";
import type { Studio } from "./studio";
import { found } from "./trpc";

/** The projects that the studio shows. Those of `sluice run` belong to their pipeline files. */
export const IN_STUDIO = { file: null } as const;

/** The latest revision, or the given one, of a project that has not been deleted. */
export async function revisionOf({ db }: Studio, projectId: string, number?: number): Promise<Revision> {
  found(await db.project.findFirst({ where: { id: projectId, deletedAt: null, ...IN_STUDIO } }), "project");
  return found(await findRevision(db, projectId, number), "revision");
}

/** A project's latest name in quotes, for a sentence. It may have been deleted. */
export async function projectTitle({ db }: Studio, projectId: string): Promise<string> {
  const head = await db.revision.findFirst({
    where: { projectId },
    orderBy: { number: "desc" },
    select: { name: true },
  });
  return `"${found(head, "project").name}"`;
}
