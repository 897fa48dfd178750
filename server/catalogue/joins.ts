import type { StoredResult } from "@/core/result";
import { questionId } from "@/engine/digest";
import { tablesOn } from "@/engine/results";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import { type JoinSubject, joinQuestion } from "@/nodes/discover/find-joins/questions";
import type { Finding, Join, JoinsReport } from "@/nodes/discover/find-joins/report";
import { readJoins } from "@/nodes/discover/inspect";
import { audit } from "@/prisma/audit";
import type { Db } from "@/prisma/client";
import { removeDecision, saveDecision, toDecision } from "@/prisma/memory";
import { JOINS } from "./sources";

export const VERDICTS = ["confirmed", "rejected"] as const;

export type Verdict = (typeof VERDICTS)[number];

export const LINK_KINDS = ["foreign-key", "overlap", "possible", "rejected"] as const;

export type LinkKind = (typeof LINK_KINDS)[number];

/** A join, or a near miss, with what people have said of it. */
export type ListedJoin = Finding & {
  /** That of the question which it answers. */
  readonly id: string;
  readonly kind: LinkKind;
  /** Its row in the output of `find-joins`. Null while it is not taken for a join. */
  readonly join: Join | null;
  readonly verdict: Verdict | null;
  readonly decidedBy: string | null;
};

export type StandingJoin = Join & { readonly id: string };

export async function foundJoins(store: Store, result: StoredResult): Promise<ListedJoin[]> {
  const [table] = await tablesOn(store, result, "joins");
  if (!table || !result.report) return [];
  const rows = await withDatabase(store, (session) => readJoins(session, table));
  const joins = new Map(rows.map((join) => [idOf(subjectOf(join)), join]));
  return (await store.getJson<JoinsReport>(result.report)).findings.map((finding) => {
    const id = idOf(finding.subject);
    const join = joins.get(id) ?? null;
    return { ...finding, id, kind: join?.kind ?? "possible", join, verdict: null, decidedBy: null };
  });
}

/** A verdict shows at once, and a rejection holds at once, before any run has taken it in. */
export async function withVerdicts(db: Db, projectId: string, found: readonly ListedJoin[]): Promise<ListedJoin[]> {
  const rows = await db.decision.findMany({ where: { projectId, kind: joinQuestion.kind } });
  const decisions = new Map(rows.map((row) => [row.question, toDecision(row)]));
  return found.map((listed) => {
    const { answer, decidedBy } = decisions.get(listed.id) ?? {};
    if (!answer || decidedBy === undefined) return listed;
    if (answer.join) return { ...listed, verdict: "confirmed", decidedBy };
    return { ...listed, verdict: "rejected", decidedBy, kind: "rejected", join: null };
  });
}

/** With no verdict, takes the decision back. */
export async function decideJoin(
  db: Db,
  projectId: string,
  { id: question, subject, evidence: detail }: ListedJoin,
  verdict: Verdict | null,
  decidedBy: string,
): Promise<void> {
  if (verdict === null) {
    await removeDecision(db, projectId, question);
    const deed = `took back a verdict on joining "${subject.table}" to "${subject.referencedTable}" in the catalogue`;
    return audit({ db, person: decidedBy }, deed);
  }
  const answer = { join: verdict === "confirmed" };
  const { kind } = joinQuestion;
  await saveDecision(db, projectId, { question, kind, node: JOINS, subject, detail, answer, basis: null, decidedBy });
}

function idOf(subject: JoinSubject): string {
  return questionId(joinQuestion, joinQuestion.subject.parse(subject));
}

function subjectOf(join: Join): JoinSubject {
  return {
    table: join.table,
    columns: [join.column, ...join.other_columns],
    referencedTable: join.referenced_table,
    referencedColumns: [join.referenced_column, ...join.other_referenced_columns],
  };
}
