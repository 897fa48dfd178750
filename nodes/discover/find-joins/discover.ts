import type { Table } from "@/core/table";
import type { Part } from "@/engine/runner";
import type { Concept } from "../graph/report";
import { profilePart } from "../profile/profile-tables";
import { choose, type Judged } from "./choose";
import { classifier } from "./classifier";
import { evidenceOf, joinOf } from "./describe";
import type { Candidate } from "./evidence";
import { type Discovery, gatherCandidates } from "./gather";
import { subjectOf } from "./link";
import { inclusionPart } from "./measure";
import { plainOverlaps } from "./overlaps";
import type { Finding, Join } from "./report";
import { declaredRulings, type Ruling } from "./rulings";
import { findJoinsNode, type JoinSettings } from "./spec";
import { thresholds } from "./thresholds";

/** List these in the `parts` of any runner that calls `discoverJoins`. */
export const joinParts: readonly Part[] = [profilePart, inclusionPart];

export interface DiscoverOptions extends Partial<JoinSettings> {
  readonly concepts?: readonly Concept[];
  /** What people have confirmed and rejected. */
  readonly answers?: readonly Ruling[];
}

/** The least score at which a join that was not accepted is still shown. */
const POSSIBLE = 0.1;

/** The joins among some tables. `findings` are the same with their evidence, and also the near misses and the rejected. */
export async function discoverJoins(
  context: Discovery,
  tables: readonly Table[],
  { concepts = [], answers = [], ...stated }: DiscoverOptions = {},
): Promise<{ joins: Join[]; findings: Finding[] }> {
  const settings = findJoinsNode.settings.parse(stated);
  const byName = tables.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const rulings = [...declaredRulings(byName), ...answers];
  const { nodes, candidates, given } = await gatherCandidates(context, byName, {
    concepts,
    rulings,
    containment: settings.containment,
  });

  const answered = given.flatMap((ruling) =>
    ruling.basis === "declared" ? [] : { ...ruling, isJoin: ruling.basis === "confirmed" },
  );
  const judge = settings.method === "classifier" ? classifier(answered) : thresholds;
  const judged = (candidate: Candidate): Judged => ({ ...candidate, ...judge(candidate) });
  const held = given.filter(({ basis }) => basis !== "rejected").map(({ link }) => link);
  const { accepted, runnersUp } = choose(candidates.map(judged), held, settings.threshold);
  const columns = settings.overlaps ? nodes.flatMap((node) => node.columns) : [];
  const overlaps = plainOverlaps(
    columns,
    [...held, ...accepted.map(({ link }) => link)],
    given.map(({ link }) => link),
  );

  const joins: Join[] = [];
  const findings: Finding[] = [];
  function add(found: Judged, status: Finding["status"]): void {
    const isKey = found.link.pairs.length > 1 || found.link.pairs[0].referenced.column.isKey;
    const kind = status === "overlap" || (status === "confirmed" && !isKey) ? "overlap" : "foreign-key";
    const join = joinOf(found, kind, status === "declared" || status === "confirmed" ? status : "inferred");
    if (status !== "possible" && status !== "rejected") joins.push(join);
    findings.push({
      subject: subjectOf(found.link),
      status,
      comparison: join.comparison,
      cardinality: join.cardinality,
      evidence: evidenceOf(found, join),
    });
  }
  for (const ruling of given) add(judged(ruling), ruling.basis);
  for (const found of accepted) add(found, "found");
  for (const found of runnersUp) if (found.score >= POSSIBLE) add(found, "possible");
  for (const found of overlaps) add(found, "overlap");
  return { joins, findings };
}
