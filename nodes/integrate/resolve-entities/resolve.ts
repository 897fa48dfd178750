import { agglomerate, type Clustering, type Verdict } from "./clusters/agglomerate";
import { type Links, scoreLinks } from "./clusters/links";
import { compared } from "./compare/comparer";
import { assembleMatcher } from "./matchers/assemble";
import { learnCorrection } from "./matchers/correction";
import type { Matcher } from "./matchers/matcher";
import { bitsOf } from "./odds";
import type { Model } from "./report";
import { type Doubt, findDoubts } from "./review/doubts";
import type { Settings } from "./settings";
import type { Study } from "./study";

export interface Resolution extends Clustering {
  readonly model: Model;
  readonly matcher: Matcher;
  readonly links: Links;
  readonly doubts: readonly Doubt[];
}

/** Corrects the model by what people have decided, and forms the entities. */
export function resolve(studied: Study, verdicts: readonly Verdict[], settings: Settings): Resolution {
  const { records, candidates, corpus } = studied;
  const model = verdicts.length > 0 && studied.estimate ? taught(studied, verdicts) : studied.model;
  const matcher = assembleMatcher(records, corpus, model, settings.rules);
  const links = scoreLinks(records, candidates, matcher);
  const threshold = bitsOf(settings.threshold);
  const clustering = agglomerate(records, links, verdicts, threshold);
  return { ...clustering, model, matcher, links, doubts: findDoubts(clustering, links, threshold) };
}

function taught({ records, candidates, corpus, model }: Study, verdicts: readonly Verdict[]): Model {
  const matcher = assembleMatcher(records, corpus, model, []);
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
