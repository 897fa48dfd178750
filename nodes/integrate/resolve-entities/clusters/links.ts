import { type Candidates, findPair } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import { compareSpan } from "../compare/comparer";
import { type Matcher, scorePair, scorePairs } from "../matchers/matcher";
import { amongRivals } from "../matchers/rivals";
import type { Pairs, Records } from "../records/records";

/** Pairs with their log odds, and a way to score any other pair. */
export interface Links extends Pairs {
  readonly bits: Float32Array;
  bitsBetween(a: number, b: number): number;
}

export function scoreLinks(records: Records, candidates: Candidates, matcher: Matcher): Links {
  const bits = amongRivals(records, candidates, scorePairs(matcher, candidates));
  const one = { left: new Int32Array(1), right: new Int32Array(1), levels: new Uint8Array(records.fields.length) };
  const weights = new Float64Array(matcher.terms.length);
  function bitsBetween(a: number, b: number): number {
    const pair = findPair(candidates, a, b);
    if (pair !== NONE) return bits[pair] ?? 0;
    one.left[0] = Math.min(a, b);
    one.right[0] = Math.max(a, b);
    compareSpan({ records, pairs: one, from: 0, to: 1 });
    return scorePair(matcher, one, 0, weights);
  }
  return { left: candidates.left, right: candidates.right, bits, bitsBetween };
}
