import type { Span } from "@/algorithms/shared-arrays";
import type { Compared } from "../compare/comparer";
import type { Records } from "../records/records";
import type { Model } from "../report";
import type { MatchRule } from "../settings";
import { type Corpus, corpusOf } from "../text/features";
import { TextMatcher } from "../text/learner";
import { withCopies } from "./copies";
import { corrected } from "./correction";
import { type Matcher, scorePair } from "./matcher";
import { ProbabilisticMatcher } from "./probabilistic";
import { noMatcher, withRules } from "./rules";

/** The matcher that a model describes, under the user's rules. */
export function assembleMatcher(
  records: Records,
  corpus: Corpus | undefined,
  model: Model,
  rules: readonly MatchRule[],
): Matcher {
  const fields = model.probabilistic ? new ProbabilisticMatcher(records, model.probabilistic) : noMatcher;
  const learned = model.text ? new TextMatcher(records, corpus ?? corpusOf(records), fields, model.text) : fields;
  const whole = model.probabilistic ? withCopies(records, learned) : learned;
  return withRules(records, rules, model.correction ? corrected(whole, model.correction) : whole);
}

export interface ScoreTask extends Span {
  readonly records: Records;
  readonly corpus: Corpus | undefined;
  readonly model: Model;
  readonly rules: readonly MatchRule[];
  readonly pairs: Compared;
  readonly bits: Float32Array;
}

export function scoreSpan({ records, corpus, model, rules, pairs, bits, from, to }: ScoreTask): void {
  const matcher = assembleMatcher(records, corpus, model, rules);
  const weights = new Float64Array(matcher.terms.length);
  for (let pair = from; pair < to; pair++) bits[pair] = scorePair(matcher, pairs, pair, weights);
}
