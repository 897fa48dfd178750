import { type Candidates, findCandidates } from "./blocking/candidates";
import type { Rule } from "./blocking/chains";
import { agglomerate, type Clustering, type Verdict } from "./clusters/agglomerate";
import { type Links, scoreLinks } from "./clusters/links";
import { compared } from "./compare/comparer";
import { assembleMatcher } from "./matchers/assemble";
import { learnCorrection } from "./matchers/correction";
import { type Estimate, estimateModel } from "./matchers/expectation";
import type { Matcher } from "./matchers/matcher";
import { blockingFor } from "./matchers/rules";
import { drawSamples } from "./matchers/samples";
import { bitsOf } from "./odds";
import type { Records } from "./records/records";
import type { Model } from "./report";
import { type Doubt, findDoubts } from "./review/doubts";
import type { Settings } from "./settings";
import type { Crew } from "./threads/crew";

/** What is learned from the records alone. */
export interface Study {
  readonly records: Records;
  readonly candidates: Candidates;
  readonly estimate: Estimate | undefined;
  readonly model: Model;
}

export interface Resolution extends Clustering {
  readonly model: Model;
  readonly matcher: Matcher;
  readonly links: Links;
  readonly doubts: readonly Doubt[];
}

/** Blocks, compares, and learns a model without labels. */
export async function study(records: Records, settings: Settings, crew: Crew): Promise<Study> {
  const given = settings.blocking.map(
    ({ keys }): Rule =>
      keys.map(({ column, part }) => ({ field: records.fields.findIndex((field) => field.column === column), part })),
  );
  const blocking = {
    // A rule on an empty column brings no records together.
    given: given.length > 0 ? given.filter((rule) => rule.every(({ field }) => field >= 0)) : undefined,
    needed: blockingFor(records, settings.rules),
    textSearch: settings.textSearch,
    vectors: undefined,
  };
  const candidates = await findCandidates(records, blocking, crew);
  const estimate =
    settings.matcher === "rules" ? undefined : estimateModel(records, await drawSamples(records, candidates, crew));
  return {
    records,
    candidates,
    estimate,
    model: { probabilistic: estimate?.model ?? null, text: null, correction: null },
  };
}

/** Corrects the model by what people have decided, and forms the entities. */
export function resolve(studied: Study, verdicts: readonly Verdict[], settings: Settings): Resolution {
  const { records, candidates } = studied;
  const model = verdicts.length > 0 && studied.estimate ? taught(studied, verdicts) : studied.model;
  const matcher = assembleMatcher(records, model, settings.rules);
  const links = scoreLinks(records, candidates, matcher);
  const threshold = bitsOf(settings.threshold);
  const clustering = agglomerate(records, links, verdicts, threshold);
  return { ...clustering, model, matcher, links, doubts: findDoubts(clustering, links, threshold) };
}

function taught({ records, candidates, model }: Study, verdicts: readonly Verdict[]): Model {
  const matcher = assembleMatcher(records, model, []);
  const links = scoreLinks(records, candidates, matcher);
  const pairs = compared(records, {
    left: Int32Array.from(verdicts, ({ a }) => a),
    right: Int32Array.from(verdicts, ({ b }) => b),
  });
  const offsets = verdicts.map(({ a, b }) => links.bitsBetween(a, b));
  return {
    ...model,
    correction: learnCorrection(matcher, { pairs, offsets, matches: verdicts.map(({ match }) => match) }),
  };
}
