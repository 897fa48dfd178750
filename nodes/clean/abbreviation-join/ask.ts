import { grouped } from "@/algorithms/grouping";
import type { Review } from "@/engine/runner";
import type { Pair } from "./join-names";
import { abbreviationQuestion, namePairQuestion, type PairExample } from "./questions";
import { ruleKey } from "./report";

const EXAMPLES = 8;

/**
 * Asks about the doubtful pairs, grouped by the rule that each most hangs on, the rule with most at stake first. A pair
 * that is alone in hanging on a word left out is asked about by itself: one case is too little to make that a rule.
 */
export function askAboutPairs(review: Review, doubtful: readonly Pair[], shown: (pair: Pair) => PairExample): void {
  const stake = (pairs: readonly Pair[]): number => pairs.reduce((sum, { score }) => sum + score, 0);
  const groups = [...grouped(doubtful, (pair) => (pair.weakest ? ruleKey(pair.weakest) : pair)).values()];
  for (const pairs of groups.sort((a, b) => stake(b) - stake(a))) {
    const [first] = pairs;
    if (!first || review.doubtsLeft === 0) return;
    const isLikely = stake(pairs) >= pairs.length / 2;
    const { short = "", long = "" } = first.weakest ?? {};
    if (pairs.length > 1 || (short && long)) {
      const leastUnshown = pairs.slice(EXAMPLES).reduce((least, { score }) => Math.min(least, score), 1);
      review.ask(abbreviationQuestion, {
        subject: { short, long },
        detail: { pairs: pairs.length, examples: pairs.slice(0, EXAMPLES).map(shown), leastUnshown },
        suggestion: { apply: isLikely },
      });
    } else {
      const { left, right, ...detail } = shown(first);
      review.ask(namePairQuestion, { subject: { left, right }, detail, suggestion: { match: isLikely } });
    }
  }
}
