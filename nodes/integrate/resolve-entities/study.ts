import { shared, spans } from "@/algorithms/shared-arrays";
import type { Json } from "@/core/json";
import { type Candidates, findCandidates } from "./blocking/candidates";
import type { Rule } from "./blocking/chains";
import { agglomerate } from "./clusters/agglomerate";
import { scoreLinks } from "./clusters/links";
import { type Estimate, estimateModel } from "./matchers/expectation";
import { ProbabilisticMatcher } from "./matchers/probabilistic";
import { blockingFor } from "./matchers/rules";
import { drawSamples, thinned } from "./matchers/samples";
import { markDistinct } from "./records/distinct";
import { textOverlaps } from "./records/overlaps";
import { at, type Records } from "./records/records";
import { subjectOf } from "./records/subject";
import type { Model } from "./report";
import type { Settings } from "./settings";
import { type Corpus, corpusOf, FEATURES, headlineOf } from "./text/features";
import { trainText } from "./text/training";
import type { Crew } from "./threads/crew";

/** What is learned from the records alone. */
export interface Study {
  readonly records: Records;
  readonly candidates: Candidates;
  readonly corpus: Corpus | undefined;
  readonly estimate: Estimate | undefined;
  readonly model: Model;
}

/** Gives what `learn` gave the last time, for the same records. */
export type Remember = <Learned extends Json>(name: string, learn: () => Promise<Learned>) => Promise<Learned>;

/** Up to this many candidate pairs, the model is learned a second time with the help of a first clustering. */
const LEARNED_TWICE = 1_000_000;

/** Blocks, compares, and learns a model without labels. */
export async function study(loaded: Records, settings: Settings, crew: Crew, remember: Remember): Promise<Study> {
  const blocking = {
    given: givenRules(loaded, settings),
    needed: blockingFor(loaded, settings.rules),
    textSearch: settings.textSearch,
  };
  const candidates = await findCandidates(loaded, blocking, crew);
  if (settings.matcher === "rules") {
    return {
      records: loaded,
      candidates,
      corpus: undefined,
      estimate: undefined,
      model: { probabilistic: null, text: null, correction: null },
    };
  }
  const records = markDistinct(loaded, candidates);
  const overlaps = textOverlaps(records);
  const estimate = await remember("probabilistic-model", () => learnFields(records, candidates, overlaps, crew));
  const model = { probabilistic: estimate.model, text: null, correction: null };
  const readsText = settings.matcher === "auto" ? needsText(records, overlaps) : settings.matcher === "text";
  if (!readsText) return { records, candidates, corpus: undefined, estimate, model };

  const corpus = corpusOf(records, candidates.vectors);
  const features = shared(Uint8Array, candidates.left.length * FEATURES.length);
  const pairs = { left: candidates.left, right: candidates.right };
  await Promise.all(
    spans(pairs.left.length, 50_000).map((span) =>
      crew.run("describeSpan", { records, corpus, pairs, features, ...span }),
    ),
  );
  const described = { ...candidates, features };
  const fields = new ProbabilisticMatcher(records, estimate.model);
  const text = await remember("text-model", async () =>
    trainText(records, corpus, fields, described, thinned(described)),
  );
  return { records, candidates: described, corpus, estimate, model: { ...model, text } };
}

/** A rule on an empty column brings no records together, and is dropped. */
function givenRules({ fields }: Records, { blocking }: Settings): Rule[] | undefined {
  if (blocking.length === 0) return undefined;
  return blocking
    .map(({ keys }) =>
      keys.map(({ column, part }) => ({ field: fields.findIndex((field) => field.column === column), part })),
    )
    .filter((rule) => rule.every(({ field }) => field >= 0));
}

/** Records that a chain of strong links puts together show the model what a badly damaged match looks like. */
async function learnFields(
  records: Records,
  candidates: Candidates,
  overlaps: readonly number[][],
  crew: Crew,
): Promise<Estimate> {
  const samples = await drawSamples(records, candidates, crew);
  const first = estimateModel(records, samples, overlaps);
  if (candidates.left.length > LEARNED_TWICE) return first;
  const model = { probabilistic: first.model, text: null, correction: null };
  const links = await scoreLinks({ records, corpus: undefined, model, rules: [] }, candidates, crew);
  const { partition } = agglomerate(records, links, [], 0);
  return estimateModel(records, samples, overlaps, { ...first, entityOf: partition.clusterOf });
}

/**
 * The probabilistic model learns by checking fields against each other, so it needs two that are independent. The text
 * learner takes over where there are not, and adds to it where things with worded names are linked across sources.
 */
function needsText(records: Records, overlaps: readonly number[][]): boolean {
  const headline = headlineOf(records);
  if (headline < 0) return false;
  const checksIt = records.fields.some(
    ({ role, filled }, field) =>
      field !== headline &&
      2 * filled > records.count &&
      !["category", "number", "long-text"].includes(role) &&
      (at(overlaps, headline)[field] ?? 0) < 0.5,
  );
  const { isPerson, lead } = subjectOf(records);
  const linked = records.sources.length > 1 && records.sources.some((source) => source.distinct);
  return (!checksIt && !(isPerson && records.fields.length > 1)) || (linked && !isPerson && lead === headline);
}
