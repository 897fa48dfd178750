import { decisionFacts, decisionsFor } from "@/core/freshness";
import { FINISH } from "@/core/question";
import { count, quotedList } from "@/core/words";
import { digestJson } from "@/engine/digest";
import { listDecisions, type WordedDecision } from "../decision-list";
import type { RunRecord } from "../run-record";
import type { Studio } from "../studio";
import { type Content, caution, html, moment, remark, section, table } from "./html";

export interface Decided {
  readonly decisions: WordedDecision[];
  /** The nodes that ran on decisions which have since been changed or taken back. */
  readonly revised: string[];
}

/** The decisions that a run's nodes worked with. A result's recipe tells whether they are all still there. */
export async function decidedIn(run: RunRecord, studio: Studio): Promise<Decided> {
  const all = await listDecisions(studio, { projectId: run.projectId });
  const used = new Set<unknown>();
  const revised: string[] = [];
  for (const { node, identity, step, result, startedAt, endedAt } of run.nodes.values()) {
    if (!step?.spec.asks) continue;
    const standing = all.filter(({ decidedAt }) => decidedAt <= (startedAt ?? endedAt ?? run.startedAt));
    const choices = [standing, all].map((decisions) => decisionsFor(step, run.plan, decisions));
    const exact = choices.find((choice) => digestJson(decisionFacts(choice)) === result?.recipe.decisions);
    if (result && !exact) revised.push(node);
    for (const decision of exact ?? choices[0] ?? []) used.add(decision);
    for (const decision of standing) {
      if (decision.kind === FINISH && decision.node === identity && decision.basis === result?.recipe.inputs)
        used.add(decision);
    }
  }
  return { decisions: all.filter((decision) => used.has(decision)), revised };
}

export function decisionsSection({ decisions, revised }: Decided): Content {
  const people = [...new Set(decisions.map(({ decidedBy }) => decidedBy))];
  return section(
    "Decisions",
    revised.length > 0 &&
      caution(
        `Decisions for ${quotedList(revised)} were changed or taken back after this run. Only those that still stand as they did are listed.`,
      ),
    decisions.length > 0
      ? html`<p>${count(decisions.length, "decision")}, by ${new Intl.ListFormat("en-GB").format(people)}.</p>`
      : revised.length === 0 && remark("No person's decision went into this run."),
    table(
      ["Kind", "About", "Decision", "By", "When"],
      decisions.map(({ title, about, verdict, decidedBy, decidedAt }) => [
        title,
        about,
        verdict,
        decidedBy,
        html`<time>${moment(decidedAt)}</time>`,
      ]),
    ),
  );
}
