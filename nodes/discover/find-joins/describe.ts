import { count } from "@/core/words";
import type { ColumnNode } from "../graph/columns";
import { spread } from "../profile/describe-column";
import type { Judged } from "./choose";
import type { Evidence } from "./evidence";
import { containmentOf, coverageOf, dropsPrefix, type Link, ownColumn, referencedColumn, subjectOf } from "./link";
import { comparisonOf } from "./measure";
import type { JoinEvidence } from "./questions";
import { COMPARISONS, type Comparison, type Join } from "./report";

const SAMPLES = 6;
const OPENINGS = { inferred: "", declared: "The database declares it. ", confirmed: "A person confirmed it. " };

function rounded(share: number): number {
  return Math.round(share * 1000) / 1000;
}

export function joinOf({ link, evidence, score }: Judged, kind: Join["kind"], basis: Join["basis"]): Join {
  const { table, columns, referencedTable, referencedColumns } = subjectOf(link);
  const [{ own, referenced }] = link.pairs;
  const comparison = comparisonOf(link);
  const [isSingle, isKey] = [neverRepeats(link, "own"), neverRepeats(link, "referenced")];
  return {
    table,
    column: columns[0] ?? "",
    referenced_table: referencedTable,
    referenced_column: referencedColumns[0] ?? "",
    kind,
    score: basis === "inferred" ? rounded(score) : 1,
    other_columns: columns.slice(1),
    other_referenced_columns: referencedColumns.slice(1),
    comparison,
    prefix: dropsPrefix(link) ? own.prefix : "",
    referenced_prefix: dropsPrefix(link) ? referenced.prefix : "",
    aliases: link.aliases ? JSON.stringify(link.aliases) : null,
    containment: rounded(containmentOf(link)),
    coverage: rounded(coverageOf(link)),
    cardinality: `${isSingle ? "one" : "many"}-to-${isKey ? "one" : "many"}`,
    basis,
    reason: OPENINGS[basis] + [ofValues(link, comparison), ...remarks(link, evidence)].join(" "),
  };
}

function neverRepeats(link: Link, side: "own" | "referenced"): boolean {
  const { rows, nulls, empty, distinct } = link.pairs[0][side].column.profile;
  if (link.pairs.length === 1) return distinct >= rows - nulls - empty;
  return (side === "own" ? link.size : link.referencedSize) >= rows;
}

function ofValues(link: Link, comparison: Comparison): string {
  const { size, shared, referencedSize, isEstimate, pairs } = link;
  const values = count(size, pairs.length > 1 ? "combination" : "value");
  if (size === 0) return "It has no values yet.";
  const part = shared >= size ? "All" : `${isEstimate ? "About " : ""}${Math.round(shared).toLocaleString("en-US")}`;
  const how = comparison === "exact" ? "" : `, ${COMPARISONS[comparison].toLowerCase()}`;
  const where = `among the ${referencedSize.toLocaleString("en-US")} in "${referencedColumn(link).table.profile.table}"${how}.`;
  return size === 1 && shared === 1 ? `Its one value is ${where}` : `${part} of its ${values} are ${where}`;
}

function remarks(link: Link, evidence: Evidence): string[] {
  const {
    named = 0,
    compositeNamed = 0,
    role = 0,
    kin = 0,
    distinctive = 0,
    compositeSurprise = 0,
    tightness = 0,
  } = evidence;
  const { concept } = ownColumn(link);
  const isOneConcept = concept !== undefined && concept === referencedColumn(link).concept;
  const naming = Math.max(named, compositeNamed);
  const all: [boolean, string][] = [
    [isOneConcept, `Both stand for "${concept}".`],
    [!isOneConcept && naming >= 0.4, naming >= 0.7 ? "The names agree." : "The names are somewhat alike."],
    [kin > 0, "It is named as a link to another row of its table."],
    [role > 0 && kin === 0, "It names a role, and that table lists people."],
    [Math.max(distinctive, compositeSurprise) >= 0.7, "Chance would not explain that."],
    [tightness >= 0.5, "The two ranges end together."],
  ];
  return all.flatMap(([holds, remark]) => (holds ? remark : []));
}

/** What a person needs in order to confirm or reject a join. */
export function evidenceOf({ link, weights }: Judged, { score, reason, containment, coverage }: Join): JoinEvidence {
  const samples = ({ profile }: ColumnNode): string[] =>
    spread(profile.values, SAMPLES).map((value) => value.slice(0, 40));
  return {
    score,
    reason,
    containment,
    coverage,
    weights: weights
      .filter(({ bits }) => Math.abs(bits) >= 0.05)
      .map(({ label, bits }) => ({ label, bits: Math.round(bits * 10) / 10 })),
    samples: samples(ownColumn(link)),
    referencedSamples: samples(referencedColumn(link)),
  };
}
