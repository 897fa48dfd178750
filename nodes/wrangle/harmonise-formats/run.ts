import { grouped } from "@/algorithms/grouping";
import { inWords } from "@/algorithms/programs/words";
import { shareOf } from "@/algorithms/sums";
import { count, quotedList } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import { rewriterOf } from "./finding";
import { type Context, load } from "./load";
import { type Plan, writeOutputs } from "./outputs";
import { transformationQuestion } from "./questions";
import type { HarmoniseReport } from "./report";
import { harmoniseFormats } from "./spec";
import { type Study, studyFeeds } from "./study";
import { Wanted } from "./wanted";

const MOST_SAMPLES = 3;
const LEAST_REWRITTEN = 0.25;

export const runner = defineRunner(harmoniseFormats, {
  async run(context) {
    const { sources, known } = await load(context);
    const feeds = grouped(
      sources.flatMap((source) => source.ties.map((tie) => ({ source, tie }))),
      ({ tie }) => tie.target,
    );
    const verdicts = new Map(
      context.review
        .decisions(transformationQuestion)
        .map(({ subject, answer }) => [JSON.stringify([subject.source, subject.column]), answer?.apply]),
    );
    const plans = context.inputs.target.columns.flatMap((column, index, { length }) => {
      context.progress(`Learning the formats of ${column.name}`, index / (2 * length));
      const wanted = new Wanted(column, known);
      return studyFeeds(feeds.get(column.name) ?? [], wanted, context.settings).map((study) =>
        planFor(study, wanted, verdicts.get(JSON.stringify([study.source.table.name, study.tie.name])), context),
      );
    });
    const { outputs, transformations } = await writeOutputs(context, sources, plans);

    const left = plans.filter(({ isWanting }) => isWanting).map(({ found }) => found);
    if (left.length > 0) {
      const names = quotedList(
        left.map(({ source, column }) => `${source}.${column}`),
        3,
      );
      context.warn(`No program was found for ${count(left.length, "column")} with values in another format: ${names}.`);
    }
    return { outputs, report: { transformations } satisfies HarmoniseReport };
  },
});

/** Free text, such as postcodes, has more outlines than a sample shows, so there only examples can prove another format. */
function callsForProgram({ scant }: Study, { form }: Wanted): boolean {
  if (form?.kind !== "text") return true;
  return shareOf(scant?.examples ?? [], ({ inputs: [input], output }) => input !== output) >= LEAST_REWRITTEN;
}

/** A person's verdict outranks the validation. */
function planFor(study: Study, wanted: Wanted, verdict: boolean | undefined, { settings, review }: Context): Plan {
  const { source, tie, finding, misfits, obstacle = "" } = study;
  const about = { source: source.table.name, column: tie.name, target: tie.target };
  const differs = misfits.length > 0 && !study.isStray;
  if (!finding) {
    const none = { program: null, examples: study.scant?.examples.length ?? 0, examplesFrom: null, validation: null };
    const found = { ...about, ...none, applied: false, reason: obstacle, samples: [], differs };
    return { source, tie, found, isWanting: differs && callsForProgram(study, wanted) };
  }
  const rewrite = rewriterOf(finding, wanted);
  const isValid = finding.validation >= settings.leastValidation;
  const applied = verdict ?? isValid;
  const tested = `It passed ${Math.floor(100 * finding.validation)}% of its checks${isValid ? "" : `, and needs ${Math.round(100 * settings.leastValidation)}%`}.`;
  const samples = [...new Set(misfits.length > 0 ? misfits : tie.values)]
    .slice(0, 20)
    .map((value) => [value, rewrite(value)] as const);
  const found = {
    ...about,
    applied,
    differs,
    reason: verdict === undefined ? tested : verdict ? "It was approved." : "It was rejected.",
    program: inWords(finding.program, ["the value"]).join(" "),
    examples: finding.examples,
    examplesFrom: finding.from,
    validation: Math.round(1000 * finding.validation) / 1000,
    samples: samples.filter(([before, after]) => before !== after).slice(0, MOST_SAMPLES),
  };
  const subject = { source: about.source, column: about.column };
  if (!applied) review.doubt(transformationQuestion, { subject, detail: { program: found.program } });
  return { source, tie, found, rewrite: applied ? rewrite : undefined };
}
