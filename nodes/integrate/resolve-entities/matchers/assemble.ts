import type { Records } from "../records/records";
import type { Model } from "../report";
import type { MatchRule } from "../settings";
import { corrected } from "./correction";
import type { Matcher } from "./matcher";
import { ProbabilisticMatcher } from "./probabilistic";
import { noMatcher, withRules } from "./rules";

/** The matcher that a model describes, under the user's rules. */
export function assembleMatcher(records: Records, model: Model, rules: readonly MatchRule[]): Matcher {
  const learned = model.probabilistic ? new ProbabilisticMatcher(records, model.probabilistic) : noMatcher;
  return withRules(records, rules, model.correction ? corrected(learned, model.correction) : learned);
}
