import type { Compared } from "../compare/comparer";
import type { Linear } from "../report";
import { fitLogistic } from "./logistic";
import { type Matcher, scorePair } from "./matcher";

/** A model learned without labels is too sure of itself: against real answers, this many of its bits are worth one. */
export const OVERCONFIDENCE = 2;
/** How far answers are expected to shift all pairs, in bits, and to scale the weight of one term. */
const SHIFT_SPREAD = 2;
const FACTOR_SPREAD = 0.2;

/** Pairs that a person has judged. `offsets` are their log odds as the node saw them, rivals included. */
export interface Answered {
  readonly pairs: Compared;
  readonly offsets: readonly number[];
  readonly matches: readonly boolean[];
}

/** Learns from answers by Bayesian logistic regression around the model, so that a few of them move it only a little. */
export function learnCorrection(matcher: Matcher, { pairs, offsets, matches }: Answered): Linear {
  const examples = matches.map((match, pair) => {
    const weights = new Float64Array(matcher.terms.length);
    scorePair(matcher, pairs, pair, weights);
    const features = Float64Array.of(1, ...weights).map((feature) => feature / OVERCONFIDENCE);
    return { features, offset: (offsets[pair] ?? 0) / OVERCONFIDENCE, target: Number(match), weight: 1 };
  });
  const [bias = 0, ...slopes] = fitLogistic(examples, [SHIFT_SPREAD, ...matcher.terms.map(() => FACTOR_SPREAD)]);
  return { bias, slopes: slopes.map((slope) => Math.max(0, 1 + slope)) };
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
