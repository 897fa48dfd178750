import { type Candidates, findCandidates, type Means } from "./blocking/candidates";
import type { Rule } from "./blocking/chains";
import { agglomerate } from "./clusters/agglomerate";
import { scoreLinks } from "./clusters/links";
import { type Estimate, estimateModel } from "./matchers/expectation";
import { ProbabilisticMatcher } from "./matchers/probabilistic";
import { blockingFor } from "./matchers/rules";
import { drawSamples } from "./matchers/samples";
import { type ChunkFile, readChunks } from "./pairs/files";
import { markDistinct } from "./records/distinct";
import { textOverlaps } from "./records/overlaps";
import { at, type Records } from "./records/records";
import { subjectOf } from "./records/subject";
import type { Model } from "./report";
import type { Settings } from "./settings";
import { type Corpus, corpusOf, headlineOf } from "./text/features";
import { trainText } from "./text/training";
import { recordVectors, type Vectors } from "./text/vectors";
import type { Crew } from "./work/crew";
import { DESCRIBING, effortOfPair } from "./work/effort";
import { describing } from "./work/stages";

/** What is learned from the records alone. */
export interface Study {
  readonly records: Records;
  readonly candidates: Candidates;
  readonly corpus: Corpus | undefined;
  readonly estimate: Estimate | undefined;
  readonly model: Model;
}

/** Up to this many candidate pairs, the model is learned a second time with the help of a first clustering. */
const LEARNED_TWICE = 1_000_000;

/** Blocks, compares, and learns a model without labels. */
export async function study(loaded: Records, settings: Settings, means: Means): Promise<Study> {
  const { crew, shelf, handover } = means;
  const located = (chunks: readonly ChunkFile[]): ChunkFile[] => chunks.map((chunk) => shelf.stowage.locate(chunk));
  let vectors: Promise<Vectors> | undefined;
  const blocking = {
    given: givenRules(loaded, settings),
    needed: blockingFor(loaded, settings.rules),
    textSearch: settings.textSearch,
    vectors: (): Promise<Vectors> => (vectors ??= shelf.hold("vectors", () => recordVectors(loaded))),
  };
  const found = await shelf.remember("candidates", () => findCandidates(loaded, blocking, means));
  const learns = settings.matcher !== "rules";
  const marks = learns && (await shelf.hold("marks", () => markDistinct(loaded, readChunks(located(found.chunks)))));
  const records = { ...loaded, ...marks };
  const overlaps = textOverlaps(records);
  const readsText = settings.matcher === "auto" ? needsText(records, overlaps) : settings.matcher === "text";
  const corpus = readsText
    ? await shelf.hold("corpus", async () => corpusOf(records, await blocking.vectors()))
    : undefined;
  const chunks = corpus
    ? await shelf.remember("text-features", () => describe(records, corpus, found, means))
    : found.chunks;
  // A round of answers finds all its pairs compared.
  const candidates = { ...found, chunks: located(chunks), reused: handover.isNeeded ? found.reused : found.count };

  const [estimate] = await Promise.all([
    learns ? shelf.remember("probabilistic-model", () => learnFields(records, candidates, overlaps, crew)) : undefined,
    handover.leave(chunks),
  ]);
  const fields = estimate && new ProbabilisticMatcher(records, estimate.model);
  const text =
    corpus && fields
      ? await shelf.remember("text-model", async () => trainText(records, corpus, fields, candidates))
      : null;
  return {
    records,
    candidates,
    corpus,
    estimate,
    model: { probabilistic: estimate?.model ?? null, text, correction: null },
  };
}

/** Stored chunks, with their text features. */
async function describe(
  records: Records,
  corpus: Corpus,
  { chunks, count }: Candidates,
  { crew, shelf, handover }: Means,
): Promise<ChunkFile[]> {
  const task = { records, corpus, earlier: await handover.earlier() };
  return shelf.perform(describing, { task, pieces: chunks, effort: count * effortOfPair(records) * DESCRIBING }, crew);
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
  if (candidates.count > LEARNED_TWICE) return first;
  const model = { probabilistic: first.model, text: null, correction: null };
  const links = await scoreLinks({ records, corpus: undefined, model, rules: [] }, candidates.chunks, 0, crew);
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
