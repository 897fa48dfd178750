import { type Example, fitLogistic } from "@/algorithms/logistic";
import { probabilityOf } from "@/algorithms/odds";
import type { Candidates } from "../blocking/candidates";
import { type Matcher, scorePairs } from "../matchers/matcher";
import { estimatePriors, matchesByKind } from "../matchers/priors";
import { amongRivals } from "../matchers/rivals";
import { type Sample, thinned } from "../matchers/samples";
import { readChunks } from "../pairs/files";
import { at, type Records } from "../records/records";
import type { TextModel } from "../report";
import { type Corpus, FEATURES } from "./features";
import { TextMatcher } from "./learner";
import { type Alike, findValley } from "./valley";

/** How alike two texts are before anything is learned, from 0 to 1: a weight for each feature. */
type Likeness = Partial<Record<(typeof FEATURES)[number], number>>;

const LIKENESS: Likeness = {
  "All the text": 0.45,
  Wording: 0.2,
  "Words of the briefer": 0.2,
  "Words of the fuller": 0.15,
  "Same model number": 0.1,
  "Other model number": -0.05,
  "Other numbers": -0.08,
  "Other rare words": -0.08,
};

/** In a name of a few words, one slip spoils much of the cosine, and one more word makes it another name. */
const NAME_LIKENESS: Likeness = {
  "All the text": 0.4,
  "Words of the briefer": 0.3,
  "Words of the fuller": 0.3,
  "Other numbers": -0.2,
  "A word that only one has": -0.45,
};

const ROUNDS = 3;
/** The likeness at which a record's best partner is first taken to be its match, and the bits in a whole unit of it. */
const FIRST_LINE = 0.45;
const STEEPNESS = 30;
/** In bits: a pair above the first has won, and of those below the second a sample is enough. */
const SURE = 2;
const HOPELESS = -12;
const MOST_EXAMPLES = 30_000;
const FIELD_SPREAD = 0.3;
const FEATURE_SPREAD = 4;
const BIAS_SPREAD = 100;
const HELD_AT_ZERO = 1e-6;

function likenessModel(width: number, likeness: Likeness, line: number, steepness: number): TextModel {
  return {
    priors: [],
    bias: -line * steepness,
    slopes: [...new Array<number>(width).fill(0), ...FEATURES.map((feature) => (likeness[feature] ?? 0) * steepness)],
  };
}

/** Learns without labels: from rivalry where a source has no duplicates, or else from the gap between near and far. */
export function trainText(records: Records, corpus: Corpus, fields: Matcher, candidates: Candidates): TextModel {
  const width = fields.terms.length;
  const matcherOf = (model: TextModel): Matcher => new TextMatcher(records, corpus, fields, model);
  if (records.sources.length < 2 || !records.sources.some((source) => source.distinct)) {
    const likeness = records.fields[corpus.headline]?.role === "name" ? NAME_LIKENESS : LIKENESS;
    const line = findValley(records.count, likenesses(matcherOf(likenessModel(width, likeness, 0, 1)), candidates));
    return likenessModel(width, likeness, line, STEEPNESS);
  }
  const sample = thinned(candidates);
  const raw = matcherOf({ priors: [], bias: 0, slopes: new Array<number>(width + FEATURES.length).fill(1) });
  const spreads = [
    ...fields.terms.map(() => FIELD_SPREAD),
    // Two sources word a name in their own ways, so a word more says little.
    ...FEATURES.map((feature) => (feature === "A word that only one has" ? HELD_AT_ZERO : FEATURE_SPREAD)),
    BIAS_SPREAD,
  ];
  let model = likenessModel(width, LIKENESS, FIRST_LINE, STEEPNESS);
  for (let round = 0; round < ROUNDS; round++) {
    const bits = amongRivals(records, sample, scorePairs(matcherOf(model), sample));
    const examples = winnersAndRivals(records, raw, sample, bits);
    if (!examples.some(({ target }) => target === 1)) break;
    const slopes = [...fitLogistic(examples, spreads)];
    const priors = estimatePriors(
      records,
      matchesByKind(records, [{ pairs: sample, chances: bits.map(probabilityOf), weight: sample.weight }]),
    );
    model = { priors, bias: slopes.pop() ?? 0, slopes };
  }
  return model;
}

function* likenesses(matcher: Matcher, { chunks }: Candidates): Generator<Alike> {
  for (const chunk of readChunks(chunks))
    yield { left: chunk.left, right: chunk.right, likeness: scorePairs(matcher, chunk) };
}

/**
 * Self-training. A pair that clearly wins its seats is a match; so the other pairs that want those seats are not, however
 * alike they look. These are just the hard cases that a learner needs.
 */
function winnersAndRivals(records: Records, raw: Matcher, pairs: Sample, bits: Float32Array): Example[] {
  const { sources, sourceOf } = records;
  const seatsOf = (pair: number): number[] => {
    const [a = 0, b = 0] = [pairs.left[pair], pairs.right[pair]];
    const [s = 0, t = 0] = [sourceOf[a], sourceOf[b]];
    if (s === t) return [];
    return [
      ...(sources[t]?.distinct ? [a * sources.length + t] : []),
      ...(sources[s]?.distinct ? [b * sources.length + s] : []),
    ];
  };
  const taken = new Set<number>();
  for (const [pair, strength] of bits.entries()) if (strength > SURE) for (const seat of seatsOf(pair)) taken.add(seat);
  const claims = Array.from(bits, (_, pair) => seatsOf(pair).filter((seat) => taken.has(seat)).length);
  const stride = Math.ceil(claims.filter(Boolean).length / MOST_EXAMPLES);
  const examples: Example[] = [];
  let hopeless = 0;
  for (const [pair, count] of claims.entries()) {
    const strength = bits[pair] ?? 0;
    const thinned = strength < HOPELESS;
    if (count === 0 || (thinned && hopeless++ % stride !== 0)) continue;
    const features = new Float64Array(raw.terms.length + 1).fill(1);
    raw.weigh(pairs, pair, features);
    // The odds of a pair among all that could want its seats, so that the slopes give a likelihood ratio.
    const ends = [pairs.left[pair], pairs.right[pair]].map((record) => at(sources, sourceOf[record ?? 0] ?? 0));
    const wanting = ends.reduce((sum, { from, to, distinct }) => sum + (distinct ? to - from : 0), 0);
    const wins = strength > SURE;
    examples.push({
      features,
      offset: -Math.log2(wanting),
      target: Number(wins),
      weight: wins ? 1 : count * (thinned ? stride : 1),
    });
  }
  return examples;
}
