import type { Records } from "../records/records";
import type { Model } from "../report";
import type { MatchRule } from "../settings";
import { type Corpus, corpusOf } from "../text/features";
import { TextMatcher } from "../text/learner";
import { corrected } from "./correction";
import type { Matcher } from "./matcher";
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
  return withRules(records, rules, model.correction ? corrected(learned, model.correction) : learned);
}
