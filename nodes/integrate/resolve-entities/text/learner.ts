import type { Compared } from "../compare/comparer";
import type { Matcher, Term } from "../matchers/matcher";
import { kindOfPair } from "../matchers/priors";
import { type Records, withinDistinctSource } from "../records/records";
import type { TextModel } from "../report";
import { type Corpus, describeSpan, FEATURES, FULL } from "./features";

/** A linear model over the probabilistic model's weights and the features of the text. */
export class TextMatcher implements Matcher {
  readonly terms: readonly Term[];
  private readonly own = new Uint8Array(FEATURES.length);

  constructor(
    private readonly records: Records,
    private readonly corpus: Corpus,
    private readonly fields: Matcher,
    private readonly model: TextModel,
  ) {
    const describing = FEATURES.map(
      (label, feature): Term => ({
        label,
        describe: (pairs, pair) => `${Math.round((100 * (this.featuresOf(pairs, pair)[feature] ?? 0)) / FULL)}%`,
      }),
    );
    this.terms = [...fields.terms, ...describing];
  }

  prior(a: number, b: number): number {
    if (withinDistinctSource(this.records, a, b)) return this.fields.prior(a, b);
    return this.model.bias + (this.model.priors[kindOfPair(this.records, a, b)] ?? 0);
  }

  weigh(pairs: Compared, pair: number, into: Float64Array): void {
    const width = this.fields.terms.length;
    this.fields.weigh(pairs, pair, into);
    // One source words all its records alike, so what was learned across sources does not hold within it.
    if (withinDistinctSource(this.records, pairs.left[pair] ?? 0, pairs.right[pair] ?? 0)) {
      into.fill(0, width);
      return;
    }
    const features = this.featuresOf(pairs, pair);
    const { slopes } = this.model;
    for (let term = 0; term < slopes.length; term++) {
      into[term] = (slopes[term] ?? 0) * (term < width ? (into[term] ?? 0) : (features[term - width] ?? 0) / FULL);
    }
  }

  private featuresOf(pairs: Compared, pair: number): Uint8Array {
    if (pairs.features) return pairs.features.subarray(pair * FEATURES.length, (pair + 1) * FEATURES.length);
    const one = { left: pairs.left.subarray(pair), right: pairs.right.subarray(pair) };
    describeSpan({ records: this.records, corpus: this.corpus, pairs: one, features: this.own, from: 0, to: 1 });
    return this.own;
  }
}
