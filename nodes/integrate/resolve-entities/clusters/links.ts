import { addTo } from "@/algorithms/lists";
import { shared, spans } from "@/algorithms/shared-arrays";
import { type Candidates, findPair } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import { type Compared, compareSpan } from "../compare/comparer";
import { ABSENT, DIFFERENT, gradeTable, LEVELS } from "../compare/levels";
import { assembleMatcher, type ScoreTask } from "../matchers/assemble";
import { type Matcher, scorePair } from "../matchers/matcher";
import { amongRivals } from "../matchers/rivals";
import type { Pairs, Records } from "../records/records";
import type { Crew } from "../threads/crew";

/** Pairs with their log odds, and a way to score any other pair. */
export interface Links extends Pairs {
  readonly bits: Float32Array;
  bitsBetween(a: number, b: number): number;
  /** The log odds of two groups, each taken as one record that has all that its members know. */
  bitsAsWholes(these: readonly number[], those: readonly number[]): number;
}

/** As wholes, two groups agree in a field as well as this share of their pairs do. */
const QUANTILE = 0.25;

export async function scoreLinks(
  { records, corpus, model, rules }: Pick<ScoreTask, "records" | "corpus" | "model" | "rules">,
  candidates: Candidates,
  crew: Crew,
): Promise<ScoredLinks> {
  const bits = shared(Float32Array, candidates.left.length);
  const task = { records, corpus, model, rules, pairs: candidates, bits };
  await Promise.all(spans(bits.length, 250_000).map((span) => crew.run("scoreSpan", { ...task, ...span })));
  return new ScoredLinks(
    records,
    candidates,
    assembleMatcher(records, corpus, model, rules),
    amongRivals(records, candidates, bits),
  );
}

/** The candidates as a matcher has scored them. Other pairs are compared when they are asked about. */
export class ScoredLinks implements Links {
  readonly left: Int32Array;
  readonly right: Int32Array;
  private readonly one: Compared;
  private readonly weights: Float64Array;
  /** Each field's levels, from the best agreement to the worst. */
  private readonly ranked: readonly number[][];
  private readonly tallies: Int32Array;

  constructor(
    private readonly records: Records,
    private readonly candidates: Candidates,
    readonly matcher: Matcher,
    readonly bits: Float32Array,
  ) {
    const { fields } = records;
    this.left = candidates.left;
    this.right = candidates.right;
    this.one = { left: new Int32Array(1), right: new Int32Array(1), levels: new Uint8Array(fields.length) };
    this.weights = new Float64Array(matcher.terms.length);
    this.tallies = new Int32Array(fields.length * LEVELS);
    this.ranked = fields.map((field) => {
      const grades = gradeTable([field]);
      const rank = (level: number): number => (level === DIFFERENT ? 0 : (grades[level] ?? 0));
      return [...grades.keys()].filter((level) => level !== ABSENT).sort((a, b) => rank(b) - rank(a) || a - b);
    });
  }

  bitsBetween(a: number, b: number): number {
    const pair = findPair(this.candidates, a, b);
    return pair === NONE ? scorePair(this.matcher, this.compare(a, b), 0, this.weights) : (this.bits[pair] ?? 0);
  }

  bitsAsWholes(these: readonly number[], those: readonly number[]): number {
    const { one, tallies } = this;
    const width = one.levels.length;
    tallies.fill(0);
    for (const a of these) {
      for (const b of those) {
        const pair = findPair(this.candidates, a, b);
        const { levels } = pair === NONE ? this.compare(a, b) : this.candidates;
        for (let field = 0; field < width; field++)
          addTo(tallies, field * LEVELS + (levels[Math.max(0, pair) * width + field] ?? 0), 1);
      }
    }
    for (let field = 0; field < width; field++) {
      const present = these.length * those.length - (tallies[field * LEVELS + ABSENT] ?? 0);
      let passed = 0;
      one.levels[field] = ABSENT;
      for (const level of present > 0 ? (this.ranked[field] ?? []) : []) {
        passed += tallies[field * LEVELS + level] ?? 0;
        one.levels[field] = level;
        if (passed > present * QUANTILE) break;
      }
    }
    one.left[0] = these[0] ?? 0;
    one.right[0] = those[0] ?? 0;
    return scorePair(this.matcher, one, 0, this.weights);
  }

  private compare(a: number, b: number): Compared {
    this.one.left[0] = Math.min(a, b);
    this.one.right[0] = Math.max(a, b);
    compareSpan({ records: this.records, pairs: this.one, from: 0, to: 1 });
    return this.one;
  }
}
