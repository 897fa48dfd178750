import { bitsOf } from "@/algorithms/odds";
import { agglomerate, type Clustering, type Verdict } from "./clusters/agglomerate";
import { attestation, linkage } from "./clusters/linkage";
import { type ScoredLinks, scoreLinks } from "./clusters/links";
import { compared } from "./compare/comparer";
import { type Answer, learnCorrection } from "./matchers/correction";
import type { Model } from "./report";
import { type Doubt, findDoubts } from "./review/doubts";
import type { Settings } from "./settings";
import type { Study } from "./study";
import type { Crew } from "./work/crew";

export interface Resolution extends Clustering {
  readonly model: Model;
  /** What people said, beside what the corrected model makes of it. */
  readonly answers: readonly Answer[];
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
  const { model, answers } =
    verdicts.length > 0 && studied.estimate
      ? await taught(studied, verdicts, crew)
      : { model: studied.model, answers: [] };
  const threshold = bitsOf(settings.threshold);
  const links = await scoreLinks(
    { ...studied, model, rules: settings.rules },
    studied.candidates.chunks,
    threshold,
    crew,
  );
  const clustering = agglomerate(studied.records, links, verdicts, threshold);
  return { ...clustering, model, answers, links, doubts: findDoubts(clustering, links, threshold) };
}

/** An answer is about two groups of records. They are found again by clustering with every judged pair held apart. */
async function taught(
  studied: Study,
  verdicts: readonly Verdict[],
  crew: Crew,
): Promise<Pick<Resolution, "model" | "answers">> {
  const { records, candidates, model } = studied;
  const links = await scoreLinks({ ...studied, rules: [] }, candidates.chunks, 0, crew);
  const { partition } = agglomerate(
    records,
    links,
    verdicts.map((verdict) => ({ ...verdict, match: false })),
    0,
  );
  const pairs = compared(records, {
    left: Int32Array.from(verdicts, ({ a }) => a),
    right: Int32Array.from(verdicts, ({ b }) => b),
  });
  const answers = verdicts.map(({ a, b, match }) => {
    const [x, y] = [partition.find(a), partition.find(b)];
    return { match, bits: linkage(partition, links, x, y), attestation: attestation(partition, x, y) };
  });
  const { correction, rescored } = learnCorrection(links.matcher, pairs, answers);
  return { model: { ...model, correction }, answers: rescored };
}
