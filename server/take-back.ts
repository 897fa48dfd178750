import { audit } from "@/prisma/audit";
import { takeBack } from "@/prisma/precedents";
import { projectTitle } from "./project";
import type { Studio } from "./studio";

/** Takes a decision back, and notes who did. Its subject is left out: it quotes data, and the log outlasts a purge. */
export async function takeBackAs(studio: Studio, projectId: string, question: string, node?: string): Promise<void> {
  const made = await studio.db.decision.findFirst({ where: { projectId, question, node } });
  await takeBack(studio, projectId, question, node);
  if (!made) return;
  const project = await projectTitle(studio, projectId);
  await audit(studio, `took back a decision of ${made.decidedBy} at "${made.node}" in ${project}`);
}
