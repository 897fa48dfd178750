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
  /** Of the pair at hand: the fields that speak for a match and against, each list with the clearest first. */
  private readonly pro: Int32Array;
  private readonly contra: Int32Array;
  /** By field: its rank in those lists, and its weight on its own. */
  private readonly ranks: Float64Array;
  private readonly alone: Float64Array;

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
    this.pro = new Int32Array(fields.length);
    this.contra = new Int32Array(fields.length);
    this.alone = new Float64Array(fields.length);
    this.ranks = new Float64Array(fields.length);
  }

  prior(a: number, b: number): number {
    return this.priors[kindOfPair(this.records, a, b)] ?? 0;
  }

  weigh({ levels }: Compared, pair: number, into: Float64Array): void {
    const { grades, weights, pro, contra, alone, ranks } = this;
    const width = pro.length;
    let pros = 0;
    let contras = 0;
    for (let field = 0; field < width; field++) {
      const cell = field * LEVELS + (levels[pair * width + field] ?? 0);
      const weight = weights[cell] ?? 0;
      into[field] = 0;
      if (weight === 0) continue;
      const size = Math.abs(weight);
      const rank = (weight > 0 ? Math.max(grades[cell] ?? 0, GRADE.similar) : GRADE.different) * GRADE_RANK + size;
      alone[field] = size;
      ranks[field] = rank;
      const list = weight > 0 ? pro : contra;
      let place = weight > 0 ? pros++ : contras++;
      for (; place > 0 && (ranks[list[place - 1] ?? 0] ?? 0) < rank; place--) list[place] = list[place - 1] ?? 0;
      list[place] = field;
    }
    this.countOnce(pro, pros, 1, into);
    this.countOnce(contra, contras, -1, into);
  }

  /** Takes from each field's weight what the clearer ones have told already, one of them alone or several together. */
  private countOnce(list: Int32Array, length: number, sign: number, into: Float64Array): void {
    const { repeats, alone, ranks } = this;
    for (let place = 0; place < length; place++) {
      const field = list[place] ?? 0;
      const own = alone[field] ?? 0;
      const row = repeatIndex(list.length, 0, field, ((ranks[field] ?? 0) / GRADE_RANK) | 0);
      let byOne = 0;
      let byAll = 0;
      let largestShare = 0;
      for (let before = 0; before < place; before++) {
        const other = list[before] ?? 0;
        const share = repeats[row + other] ?? 0;
        if (share === 0) continue;
        byOne = Math.max(byOne, share * Math.min(own, alone[other] ?? 0));
        byAll += share * sign * (into[other] ?? 0);
        largestShare = Math.max(largestShare, share);
      }
      into[field] = sign * (own - Math.max(byOne, Math.min(byAll, largestShare * own)));
    }
  }
}
