import { type Candidates, findPair } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import { compared, compareSpan } from "../compare/comparer";
import { ABSENT, DIFFERENT, gradeTable, LEVELS } from "../compare/levels";
import { type Matcher, scorePair, scorePairs } from "../matchers/matcher";
import { amongRivals } from "../matchers/rivals";
import type { Pairs, Records } from "../records/records";

/** Pairs with their log odds, and a way to score any other pair. */
export interface Links extends Pairs {
  readonly bits: Float32Array;
  bitsBetween(a: number, b: number): number;
  /** The log odds of two groups, each taken as one record that has all that its members know. */
  bitsAsWholes(these: readonly number[], those: readonly number[]): number;
}

/** As wholes, two groups agree in a field as well as this share of their pairs do. */
const QUANTILE = 0.25;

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
  const width = records.fields.length;
  const grades = gradeTable(records.fields);
  function bitsAsWholes(these: readonly number[], those: readonly number[]): number {
    const across = compared(records, {
      left: Int32Array.from(these.flatMap((x) => those.map(() => x))),
      right: Int32Array.from(these.flatMap(() => those)),
    });
    for (let field = 0; field < width; field++) {
      const grade = (level: number): number => grades[field * LEVELS + level] ?? 0;
      const found = Array.from(across.left, (_, pair) => across.levels[pair * width + field] ?? ABSENT)
        .filter((level) => level !== ABSENT)
        .sort((a, b) => grade(b) - grade(a) || Number(a === DIFFERENT) - Number(b === DIFFERENT) || a - b);
      one.levels[field] = found[Math.floor(found.length * QUANTILE)] ?? ABSENT;
    }
    one.left[0] = these[0] ?? 0;
    one.right[0] = those[0] ?? 0;
    return scorePair(matcher, one, 0, weights);
  }
  return { left: candidates.left, right: candidates.right, bits, bitsBetween, bitsAsWholes };
}
