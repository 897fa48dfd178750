import { addTo } from "@/algorithms/lists";
import { NONE } from "../blocking/chains";
import { type Compared, compareSpan } from "../compare/comparer";
import { ABSENT, DIFFERENT, gradeTable, LEVELS } from "../compare/levels";
import { assembleMatcher, type Scoring } from "../matchers/assemble";
import { type Matcher, scorePair } from "../matchers/matcher";
import { amongRivals, HOPELESS } from "../matchers/rivals";
import type { ChunkFile } from "../pairs/files";
import { allOf, concatenated, findPair, type PairList, startsOf } from "../pairs/list";
import type { Pairs, Records } from "../records/records";
import type { Crew } from "../work/crew";

/** Pairs with their log odds, and a way to score any other pair. */
export interface Links extends Pairs {
  readonly bits: Float32Array;
  /** What is added to the log odds of two large groups. */
  readonly ofGroups: number;
  bitsBetween(a: number, b: number): number;
  /** The log odds of two groups, each taken as one record that has all that its members know. */
  bitsAsWholes(these: readonly number[], those: readonly number[]): number;
}

/** Links this far below the threshold still mark a near miss. */
export const NEAR_MISS = 8;
/** As wholes, two groups agree in a field as well as this share of their pairs do. */
const QUANTILE = 0.25;

/** Scores the candidates a chunk at a time, and keeps those that could matter at a threshold. */
export async function scoreLinks(
  { records, corpus, model, rules }: Scoring,
  chunks: readonly ChunkFile[],
  threshold: number,
  crew: Crew,
): Promise<ScoredLinks> {
  const task = { records, corpus, model, rules, floor: Math.min(HOPELESS, threshold - NEAR_MISS) };
  const parts = await Promise.all(chunks.map((chunk) => crew.run("scoreChunk", { ...task, chunk })));
  const pairs = allOf(parts);
  const bits = concatenated(Float32Array, parts, (part) => part.bits);
  return new ScoredLinks(
    records,
    { ...pairs, from: 0, starts: startsOf(pairs.left, records.count) },
    assembleMatcher(records, corpus, model, rules),
    amongRivals(records, pairs, bits),
    model.correction?.ofGroups ?? 0,
  );
}

/** The candidates that are not hopeless, as a matcher has scored them. Other pairs are compared when they are asked about. */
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
    readonly candidates: PairList & Compared,
    readonly matcher: Matcher,
    readonly bits: Float32Array,
    readonly ofGroups: number,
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
    this.one.levels.fill(ABSENT);
    compareSpan({ records: this.records, pairs: this.one, from: 0, to: 1 });
    return this.one;
  }
}
