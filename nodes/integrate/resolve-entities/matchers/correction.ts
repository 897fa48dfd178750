import { fitLogistic } from "@/algorithms/logistic";
import type { Compared } from "../compare/comparer";
import type { Linear } from "../report";
import type { Matcher } from "./matcher";

/** A model learned without labels is too sure of itself: against real answers, this many of its bits are worth one. */
export const OVERCONFIDENCE = 2;
/** How far answers are expected to shift all pairs, in bits, and to scale the weight of one term. */
const SHIFT_SPREAD = 2;
const FACTOR_SPREAD = 0.2;
const NEAR_CERTAINTY = 6;

/** Pairs that a person has judged. `offsets` are their log odds as the node saw them, rivals included. */
export interface Answered {
  readonly pairs: Compared;
  readonly offsets: readonly number[];
  readonly matches: readonly boolean[];
}

/** Learns from answers by Bayesian logistic regression around the model, so that a few of them move it only a little. */
export function learnCorrection(matcher: Matcher, { pairs, offsets, matches }: Answered): Linear {
  const weights = matches.map((_, pair) => {
    const ofPair = new Float64Array(matcher.terms.length);
    matcher.weigh(pairs, pair, ofPair);
    return ofPair;
  });
  // Centred, so that a change of one factor does not also move the line between matches and the rest.
  const means = matcher.terms.map(
    (_, term) => weights.reduce((sum, ofPair) => sum + (ofPair[term] ?? 0), 0) / weights.length,
  );
  const say = sayOfAnswers({ pairs, offsets, matches });
  const examples = weights.map((ofPair, pair) => ({
    features: Float64Array.of(1, ...ofPair.map((weight, term) => weight - (means[term] ?? 0))).map(
      (feature) => feature / OVERCONFIDENCE,
    ),
    offset: (offsets[pair] ?? 0) / OVERCONFIDENCE,
    target: Number(matches[pair]),
    weight: say(pair),
  }));
  const [shift = 0, ...changes] = fitLogistic(examples, [SHIFT_SPREAD, ...means.map(() => FACTOR_SPREAD)]);
  const slopes = changes.map((change) => Math.max(0, 1 + change));
  return { bias: slopes.reduce((bias, slope, term) => bias - (slope - 1) * (means[term] ?? 0), shift), slopes };
}

/**
 * Taking a record out of an entity denies it to every member, but is one lesson. And an answer that overturns a near
 * certainty tells of something that the columns do not show, more than of where the line lies.
 */
function sayOfAnswers({ pairs: { left, right }, offsets, matches }: Answered): (pair: number) => number {
  const mentions = new Map<number | undefined, number>();
  for (const record of [...left, ...right]) mentions.set(record, (mentions.get(record) ?? 0) + 1);
  return (pair) => {
    const wrongBy = (matches[pair] ? -1 : 1) * (offsets[pair] ?? 0);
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
