import type { Compared } from "../compare/comparer";
import { GRADE, GRADES, gradeTable, LEVELS } from "../compare/levels";
import type { Records } from "../records/records";
import type { ProbabilisticModel } from "../report";
import type { Matcher, Term } from "./matcher";
import { kindOfPair } from "./priors";

/** Where it says how much of field `later`, at a grade of agreement, is told already by field `earlier`. */
export function repeatIndex(fields: number, earlier: number, later: number, grade: number): number {
  return (later * GRADES + grade) * fields + earlier;
}

/** Ranks a grade above any weight, when fields are put in order. */
const GRADE_RANK = 1000;

/**
 * Fellegi and Sunter's model, without its assumption that fields are independent: the clearest agreement counts in
 * full, and each further one only for what it adds. The same goes for disagreements.
 */
export class ProbabilisticMatcher implements Matcher {
  readonly terms: readonly Term[];
  private readonly grades: Uint8Array;
  private readonly weights: Float64Array;
  private readonly repeats: Float64Array;
  private readonly priors: Float64Array;
  /** Of the pair at hand: the fields with something to say, their weights on their own, and their ranks. */
  private readonly speaking: Int32Array;
  private readonly alone: Float64Array;
  private readonly ranks: Float64Array;

  constructor(
    private readonly records: Records,
    model: ProbabilisticModel,
  ) {
    const { fields } = records;
    this.terms = fields.map(({ column }, field) => ({ label: column, field }));
    this.grades = gradeTable(fields);
    this.weights = Float64Array.from(model.weights);
    this.repeats = Float64Array.from(model.repeats);
    this.priors = Float64Array.from(model.priors);
    this.speaking = new Int32Array(fields.length);
    this.alone = new Float64Array(fields.length);
    this.ranks = new Float64Array(fields.length);
  }

  prior(a: number, b: number): number {
    return this.priors[kindOfPair(this.records, a, b)] ?? 0;
  }

  weigh({ levels }: Compared, pair: number, into: Float64Array): void {
    const { grades, weights, repeats, speaking, alone, ranks } = this;
    const width = speaking.length;
    // Agreements fill the lists from the front, and disagreements from the back.
    let agreeing = 0;
    let disagreeing = width;
    for (let field = 0; field < width; field++) {
      const cell = field * LEVELS + (levels[pair * width + field] ?? 0);
      const weight = weights[cell] ?? 0;
      into[field] = weight;
      if (weight === 0) continue;
      const place = weight > 0 ? agreeing++ : --disagreeing;
      speaking[place] = field;
      alone[place] = Math.abs(weight);
      ranks[place] =
        weight > 0
          ? Math.max(grades[cell] ?? 0, GRADE.similar) * GRADE_RANK + weight
          : GRADE.different * GRADE_RANK - weight;
    }
    for (let place = 0; place < width; place++) {
      if (place === agreeing) place = disagreeing;
      if (place === width) break;
      const agrees = place < agreeing;
      const field = speaking[place] ?? 0;
      const rank = ranks[place] ?? 0;
      const own = alone[place] ?? 0;
      const row = repeatIndex(width, 0, field, (rank / GRADE_RANK) | 0);
      let repeated = 0;
      for (let other = agrees ? 0 : disagreeing, end = agrees ? agreeing : width; other < end; other++) {
        const otherRank = ranks[other] ?? 0;
        if (otherRank < rank || (otherRank === rank && other >= place)) continue;
        const theirs = alone[other] ?? 0;
        const share = (repeats[row + (speaking[other] ?? 0)] ?? 0) * Math.min(theirs, own);
        if (share > repeated) repeated = share;
      }
      into[field] = agrees ? own - repeated : repeated - own;
    }
  }
}
