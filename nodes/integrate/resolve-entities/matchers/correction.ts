import { bitsAt, type Example, fitLogistic, lossAt } from "@/algorithms/logistic";
import type { Compared } from "../compare/comparer";
import { at } from "../records/records";
import type { Correction, Linear } from "../report";
import type { Matcher } from "./matcher";

/** A model learned without labels is too sure of itself: against real answers, this many of its bits are worth one. */
export const OVERCONFIDENCE = 2;
/** How far answers are expected to shift all pairs and the merges of large groups, in bits, and to scale the weight of one term. */
const SHIFT_SPREAD = 1.5;
const GROUP_SPREAD = 6;
const FACTOR_SPREAD = 0.2;
/** The log likelihood that one free parameter gains, on average, where there is nothing to learn. */
const GAIN_BY_CHANCE = 0.5;
const NEAR_CERTAINTY = 6;

/** What a person said of a pair, and the log odds and attestation of its two groups as the node saw them. */
export interface Answer {
  readonly match: boolean;
  readonly bits: number;
  readonly attestation: number;
}

/**
 * Learns from answers by Bayesian logistic regression around the model. Questions go to large groups first, and two of
 * those are far less often one entity than a stray record that is as alike. So they have a shift of their own, or their
 * answers would cut off the strays too.
 */
export function learnCorrection(
  matcher: Matcher,
  pairs: Compared,
  answers: readonly Answer[],
): { correction: Correction; rescored: Answer[] } {
  const weights = answers.map((_, pair) => {
    const ofPair = new Float64Array(matcher.terms.length);
    matcher.weigh(pairs, pair, ofPair);
    return ofPair;
  });
  // Centred, so that a change of one factor does not also move the line between matches and the rest.
  const means = matcher.terms.map(
    (_, term) => weights.reduce((sum, ofPair) => sum + (ofPair[term] ?? 0), 0) / weights.length,
  );
  const say = sayOfAnswers(pairs, answers);
  const examples = answers.map(({ match, bits, attestation }, pair) => ({
    features: Float64Array.of(
      1,
      attestation,
      ...at(weights, pair).map((weight, term) => weight - (means[term] ?? 0)),
    ).map((feature) => feature / OVERCONFIDENCE),
    offset: bits / OVERCONFIDENCE,
    target: Number(match),
    weight: say(pair),
  }));
  const [shift = 0, ofGroups = 0, ...changes] = fitWarily(examples, means.length);
  const slopes = changes.map((change) => Math.max(0, 1 + change));
  const bias = slopes.reduce((sum, slope, term) => sum - (slope - 1) * (means[term] ?? 0), shift);
  const fitted = Float64Array.of(shift, ofGroups, ...changes);
  const rescored = answers.map((answer, pair) => ({
    ...answer,
    bits: OVERCONFIDENCE * bitsAt(fitted, at(examples, pair)),
  }));
  return { correction: { bias, slopes, ofGroups }, rescored };
}

/** Fits the shift for groups, which touches few merges, and then the rest, which touches all. */
function fitWarily(examples: readonly Example[], terms: number): Float64Array {
  const spreads = [SHIFT_SPREAD, GROUP_SPREAD, ...new Array<number>(terms).fill(FACTOR_SPREAD)];
  const [none, ofGroups] = [new Float64Array(spreads.length), new Float64Array(spreads.length)];
  // Answers that bear the model out may only show that it is as sure as it says, which is no reason to move the line.
  const atItsWord = examples.map((example) => ({ ...example, offset: example.offset * OVERCONFIDENCE }));
  const toBeat = lossAt(none, atItsWord, spreads);
  /** Goes from one fit towards another only as far as that explains the answers better than chance would (James and Stein). */
  function towards(from: Float64Array, to: Float64Array): Float64Array {
    const gain = Math.min(toBeat, lossAt(from, examples, spreads)) - lossAt(to, examples, spreads);
    const share = gain > GAIN_BY_CHANCE ? 1 - GAIN_BY_CHANCE / gain : 0;
    return to.map((slope, index) => share * slope + (1 - share) * (from[index] ?? 0));
  }
  const bySize = examples.map((example) => ({ ...example, features: example.features.subarray(1, 2) }));
  ofGroups.set(fitLogistic(bySize, [GROUP_SPREAD]), 1);
  const [wary, full] = [towards(none, ofGroups), towards(ofGroups, fitLogistic(examples, spreads))];
  return full.map((slope, index) => slope + (wary[index] ?? 0) - (ofGroups[index] ?? 0));
}

/**
 * Taking a record out of an entity denies it to every member, but is one lesson. And an answer that overturns a near
 * certainty tells of something that the columns do not show, more than of where the line lies.
 */
function sayOfAnswers({ left, right }: Compared, answers: readonly Answer[]): (pair: number) => number {
  const mentions = new Map<number | undefined, number>();
  for (const record of [...left, ...right]) mentions.set(record, (mentions.get(record) ?? 0) + 1);
  return (pair) => {
    const { match, bits } = at(answers, pair);
    const wrongBy = match ? -bits : bits;
    const repeats = Math.max(mentions.get(left[pair]) ?? 1, mentions.get(right[pair]) ?? 1);
    return (wrongBy > NEAR_CERTAINTY ? (NEAR_CERTAINTY / wrongBy) ** 2 : 1) / repeats;
  };
}

export function corrected(inner: Matcher, { bias, slopes }: Linear): Matcher {
  return {
    terms: inner.terms,
    prior: (a, b) => inner.prior(a, b) + bias,
    weigh(pairs, pair, into) {
      inner.weigh(pairs, pair, into);
      for (let term = 0; term < slopes.length; term++) into[term] = (into[term] ?? 0) * (slopes[term] ?? 1);
    },
  };
}
