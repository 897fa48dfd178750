import type { Compared } from "../compare/comparer";
import { type ChunkFile, readChunk } from "../pairs/files";
import { pairsAt, placesWhere } from "../pairs/list";
import type { Records } from "../records/records";
import type { Model } from "../report";
import type { MatchRule } from "../settings";
import { type Corpus, corpusOf } from "../text/features";
import { TextMatcher } from "../text/learner";
import { withCopies } from "./copies";
import { corrected } from "./correction";
import { withHouseholds } from "./households";
import { type Matcher, scorePairs } from "./matcher";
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
  const whole = model.probabilistic ? withCopies(records, withHouseholds(records, learned)) : learned;
  return withRules(records, rules, model.correction ? corrected(whole, model.correction) : whole);
}

export interface Scoring {
  readonly records: Records;
  readonly corpus: Corpus | undefined;
  readonly model: Model;
  readonly rules: readonly MatchRule[];
}

/** The pairs of a chunk whose log odds are above a floor. */
export function scoreChunk({
  records,
  corpus,
  model,
  rules,
  chunk,
  floor,
}: Scoring & { chunk: ChunkFile; floor: number }): Compared & { bits: Float32Array } {
  const pairs = readChunk(chunk);
  const bits = scorePairs(assembleMatcher(records, corpus, model, rules), pairs);
  const places = placesWhere(bits.length, (pair) => (bits[pair] ?? 0) > floor);
  const kept = new Float32Array(places.length).map((_, row) => bits[places[row] ?? 0] ?? 0);
  return { ...pairsAt({ ...pairs, features: undefined }, places), bits: kept };
}
