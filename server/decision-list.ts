import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { flatten } from "@/core/flatten";
import { writeDelimited } from "@/engine/formats/delimited";
import { withDatabase } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { inWords, type Words } from "@/nodes/wording";
import { type RecordedDecision, toDecision } from "@/prisma/memory";
import { attachment } from "./http";
import { revisionOf } from "./project";
import type { Studio } from "./studio";

export type WordedDecision = RecordedDecision &
  Words & {
    /** What the node is called now, which after a rename is not its identity. */
    readonly nodeName: string;
  };

/** A project's decisions, the latest first. */
export async function listDecisions(
  studio: Studio,
  where: { projectId: string; node?: string; kind?: string },
): Promise<WordedDecision[]> {
  const { pipeline } = await revisionOf(studio, where.projectId);
  const names = new Map(flatten(pipeline, studio.catalog).nodes.map(({ node, path }) => [node.identity, path]));
  const rows = await studio.db.decision.findMany({ where, orderBy: { decidedAt: "desc" } });
  return rows
    .map(toDecision)
    .map((decision) => ({ ...decision, ...inWords(decision), nodeName: names.get(decision.node) ?? decision.node }));
}

const CSV_COLUMNS: Readonly<Record<string, (decision: WordedDecision) => string>> = {
  decided_at: ({ decidedAt }) => decidedAt.toISOString(),
  decided_by: ({ decidedBy }) => decidedBy,
  node: ({ nodeName }) => nodeName,
  kind: ({ kind }) => kind,
  about: ({ about }) => about,
  verdict: ({ verdict }) => verdict,
  question: ({ question }) => question,
  subject: ({ subject }) => JSON.stringify(subject),
  answer: ({ answer }) => JSON.stringify(answer),
};

/** Written as every other export is, so that it is as safe in a spreadsheet. */
export async function decisionsAsCsv(studio: Studio, projectId: string): Promise<Response> {
  const decisions = await listDecisions(studio, { projectId });
  const columns = Object.keys(CSV_COLUMNS).map((name) => ({ name, type: "VARCHAR" }));
  const csv = await withDatabase(studio.store, async (session) => {
    await session.db.run(
      sql`create table decisions (${joined(columns.map(({ name }) => sql`${ident(name)} varchar`))})`,
    );
    const appender = await session.db.connection.createAppender("decisions");
    for (const decision of decisions) {
      for (const cell of Object.values(CSV_COLUMNS)) appender.appendVarchar(cell(decision));
      appender.endRow();
    }
    appender.closeSync();
    const file = join(session.scratch, "decisions.csv");
    await writeDelimited(session, ident("decisions"), columns, file, {});
    return readFile(file);
  });
  return new Response(csv, {
    headers: { "Content-Type": "text/csv; charset=utf-8", "Content-Disposition": attachment("decisions.csv") },
  });
}
