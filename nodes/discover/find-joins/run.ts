import { defineRunner } from "@/engine/runner";
import { readConcepts } from "../graph/concepts";
import { writeRows } from "../write-rows";
import { discoverJoins, joinParts } from "./discover";
import { joinQuestion } from "./questions";
import { JOIN_COLUMNS, type Join, type JoinsReport } from "./report";
import type { Ruling } from "./rulings";
import { findJoinsNode } from "./spec";

/** A score this near the threshold is worth a question. */
const DOUBT = 0.35;

export const runner = defineRunner(findJoinsNode, {
  parts: joinParts,
  async run(context) {
    const { id, inputs, settings, review } = context;
    const concepts = await readConcepts(context, inputs.glossary);
    if (inputs.glossary && concepts.length === 0) context.warn("The glossary names no concept, and so was not used.");
    const answers = review
      .decisions(joinQuestion)
      .flatMap(({ subject, answer }): Ruling[] =>
        answer ? [{ subject, basis: answer.join ? "confirmed" : "rejected" }] : [],
      );
    const { joins, findings } = await discoverJoins(context, inputs.tables, { ...settings, concepts, answers });

    const margin = ({ evidence }: (typeof findings)[number]): number => Math.abs(evidence.score - settings.threshold);
    const doubts = findings.filter(
      (finding) => ["found", "possible"].includes(finding.status) && margin(finding) < DOUBT,
    );
    for (const { subject, evidence, status } of doubts.sort((a, b) => margin(a) - margin(b))) {
      review.ask(joinQuestion, { subject, detail: evidence, suggestion: { join: status === "found" } });
    }
    const report: JoinsReport = { tables: inputs.tables.length, findings };
    return { outputs: { joins: await writeRows(context, id, JOIN_COLUMNS, joins.sort(inOrder)) }, report };
  },
});

function inOrder(a: Join, b: Join): number {
  const differing = (["kind", "table", "column", "referenced_table"] as const).find((name) => a[name] !== b[name]);
  return differing === undefined ? 0 : a[differing] < b[differing] ? -1 : 1;
}
