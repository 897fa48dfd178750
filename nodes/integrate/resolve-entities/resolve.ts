import { bitsOf } from "@/algorithms/odds";
import { agglomerate, type Clustering, type Verdict } from "./clusters/agglomerate";
import { type ScoredLinks, scoreLinks } from "./clusters/links";
import { compared } from "./compare/comparer";
import { learnCorrection } from "./matchers/correction";
import type { Model } from "./report";
import { type Doubt, findDoubts } from "./review/doubts";
import type { Settings } from "./settings";
import type { Study } from "./study";
import type { Crew } from "./threads/crew";

export interface Resolution extends Clustering {
  readonly model: Model;
  readonly links: ScoredLinks;
  readonly doubts: readonly Doubt[];
}

/** Corrects the model by what people have decided, and forms the entities. */
export async function resolve(
  studied: Study,
  verdicts: readonly Verdict[],
  settings: Settings,
  crew: Crew,
): Promise<Resolution> {
  const model = verdicts.length > 0 && studied.estimate ? await taught(studied, verdicts, crew) : studied.model;
  const threshold = bitsOf(settings.threshold);
  const links = await scoreLinks(
    { ...studied, model, rules: settings.rules },
    studied.candidates.chunks,
    threshold,
    crew,
  );
  const clustering = agglomerate(studied.records, links, verdicts, threshold);
  return { ...clustering, model, links, doubts: findDoubts(clustering, links, threshold) };
}

async function taught(studied: Study, verdicts: readonly Verdict[], crew: Crew): Promise<Model> {
  const { records, candidates, model } = studied;
  const links = await scoreLinks({ ...studied, rules: [] }, candidates.chunks, 0, crew);
  const pairs = compared(records, {
    left: Int32Array.from(verdicts, ({ a }) => a),
    right: Int32Array.from(verdicts, ({ b }) => b),
  });
  const offsets = verdicts.map(({ a, b }) => links.bitsBetween(a, b));
  return {
    ...model,
    correction: learnCorrection(links.matcher, { pairs, offsets, matches: verdicts.map(({ match }) => match) }),
  };
}
