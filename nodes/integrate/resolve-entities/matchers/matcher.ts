import type { Compared } from "../compare/comparer";

/** One bar of the waterfall. */
export interface Term {
  readonly label: string;
  /** The field whose level it weighs, if it is one field's. */
  readonly field?: number;
  /** Puts in words what it found, if it is not. */
  describe?(pairs: Compared, pair: number): string;
}

/** Weighs the evidence for pairs of records. The prior and the weights add up to the log odds of a match, in bits. */
export interface Matcher {
  readonly terms: readonly Term[];
  prior(a: number, b: number): number;
  /** Writes the weight of each term. */
  weigh(pairs: Compared, pair: number, into: Float64Array): void;
}

export function scorePair(matcher: Matcher, pairs: Compared, pair: number, weights: Float64Array): number {
  matcher.weigh(pairs, pair, weights);
  let bits = matcher.prior(pairs.left[pair] ?? 0, pairs.right[pair] ?? 0);
  for (let term = 0; term < weights.length; term++) bits += weights[term] ?? 0;
  return bits;
}

export function scorePairs(matcher: Matcher, pairs: Compared): Float32Array {
  const weights = new Float64Array(matcher.terms.length);
  const bits = new Float32Array(pairs.left.length);
  for (let pair = 0; pair < bits.length; pair++) bits[pair] = scorePair(matcher, pairs, pair, weights);
  return bits;
}
