import type { Compared } from "../compare/comparer";
import { gramsOf, MOST_GRAMS } from "../compare/grams";
import { GRADE, GRADES, gradeTable, LEVELS } from "../compare/levels";
import { addTo } from "../lists";
import { clamp } from "../odds";
import { at, type Field, MISSING, type Records } from "../records/records";
import { tellsWhere } from "../records/roles";
import { repeatIndex } from "./probabilistic";

const RECORDS_SAMPLED = 300;
/** What any field is assumed to repeat of any other until the data has spoken, so that learning starts from caution. */
const AT_FIRST = 0.6;

/** For each two fields, how far the text of one is found in the other within a record: a full name and a surname. */
export function textOverlaps({ fields, count }: Records): number[][] {
  const stride = Math.ceil(count / RECORDS_SAMPLED);
  const sums = fields.map(() => new Float64Array(fields.length));
  const seen = fields.map(() => new Float64Array(fields.length));
  for (let record = 0; record < count; record += stride) {
    const sets = fields.map((field) => gramSet(field, record));
    for (const [f, first] of sets.entries()) {
      for (const [g, second] of sets.entries()) {
        if (first.size === 0 || second.size === 0) continue;
        const [small, large] = first.size < second.size ? [first, second] : [second, first];
        let both = 0;
        for (const gram of small) if (large.has(gram)) both++;
        addTo(at(sums, f), g, both / small.size);
        addTo(at(seen, f), g, 1);
      }
    }
  }
  return sums.map((row, f) => Array.from(row, (sum, g) => clamp((sum / ((seen[f]?.[g] ?? 0) + 1) - 0.1) / 0.6, 0, 1)));
}

const grams = new Int32Array(MOST_GRAMS);

function gramSet(field: Field, record: number): Set<number> {
  const value = field.values[record] ?? MISSING;
  return new Set(value === MISSING ? [] : grams.subarray(0, gramsOf(field, value, grams)));
}

function tabulate(width: number, share: (earlier: number, later: number, grade: number) => number): number[] {
  const repeats = new Array<number>(width * width * GRADES).fill(0);
  for (let earlier = 0; earlier < width; earlier++) {
    for (let later = 0; later < width; later++) {
      for (let grade = GRADE.different; grade < GRADES; grade++) {
        repeats[repeatIndex(width, earlier, later, grade)] = share(earlier, later, grade);
      }
    }
  }
  return repeats;
}

export function guessRepeats({ fields }: Records, overlaps: readonly number[][]): number[] {
  return tabulate(fields.length, (earlier, later, grade) => {
    if (tellsWhere(at(fields, earlier).role) && tellsWhere(at(fields, later).role)) return 1;
    return Math.max(overlaps[earlier]?.[later] ?? 0, grade === GRADE.different ? 0 : AT_FIRST);
  });
}

/** Pairs, with the chance that each is a match. */
export interface Judged {
  readonly pairs: Compared;
  readonly chances: Float32Array;
}

/** By field and grade: the share of pairs that agree at least that well. */
export interface Shares {
  readonly matches: Float64Array;
  readonly others: Float64Array;
}

/** Imaginary pairs in which two fields are independent, which a few real ones cannot outvote. */
const INDEPENDENT_PAIRS = 10;

/**
 * A field repeats another as far as records that do not match, but are the same in the one, agree in the other too: the
 * street and postcode of a household. Only fields that are tied in this way can also go wrong together, as in a move.
 */
export function estimateRepeats(
  records: Records,
  agreeing: readonly Judged[],
  candidates: Judged,
  shares: Shares,
  overlaps: readonly number[][],
): number[] {
  const width = records.fields.length;
  const grades = gradeTable(records.fields);
  const given = agreeing.map((judged) => nonMatchesByGrade(judged, grades, width));
  function agreement(earlier: number, later: number, grade: number): number {
    const counts = at(given, earlier).subarray(later * GRADES, (later + 1) * GRADES);
    const from = (least: number): number => counts.subarray(least).reduce((sum, count) => sum + count, 0);
    const [m = 1, u = 1] = [shares.matches[later * GRADES + grade], shares.others[later * GRADES + grade]];
    const hits = Math.max(0, from(grade) - Math.sqrt(from(grade) + 1));
    const conditional = Math.max(u, (hits + INDEPENDENT_PAIRS * u) / (from(GRADE.different) + INDEPENDENT_PAIRS));
    const learned = m > u ? clamp(Math.log(conditional / u) / Math.log(m / u), 0, 1) : 0;
    return Math.max(learned, overlaps[earlier]?.[later] ?? 0);
  }
  const together = disagreementsTogether(candidates, grades, width);
  return tabulate(width, (earlier, later, grade) => {
    if (grade !== GRADE.different) return agreement(earlier, later, grade);
    const tied = Math.max(agreement(earlier, later, GRADE.close), agreement(later, earlier, GRADE.close));
    return Math.min(tied, together(earlier, later));
  });
}

function nonMatchesByGrade({ pairs, chances }: Judged, grades: Uint8Array, width: number): Float64Array {
  const counts = new Float64Array(width * GRADES);
  for (let pair = 0; pair < chances.length; pair++) {
    const weight = (1 - (chances[pair] ?? 0)) ** 2;
    for (let field = 0; field < width; field++) {
      addTo(counts, field * GRADES + (grades[field * LEVELS + (pairs.levels[pair * width + field] ?? 0)] ?? 0), weight);
    }
  }
  return counts;
}

/** How much of the surprise at a match differing in one field is gone once it is known to differ in another. */
function disagreementsTogether(
  { pairs, chances }: Judged,
  grades: Uint8Array,
  width: number,
): (earlier: number, later: number) => number {
  const [present, differing] = [new Float64Array(width), new Float64Array(width)];
  const [presentAfter, differingAfter] = [new Float64Array(width * width), new Float64Array(width * width)];
  const gradeAt = (pair: number, field: number): number =>
    grades[field * LEVELS + (pairs.levels[pair * width + field] ?? 0)] ?? 0;
  for (let pair = 0; pair < chances.length; pair++) {
    const chance = chances[pair] ?? 0;
    for (let field = 0; field < width && chance > 0.01; field++) {
      if (gradeAt(pair, field) !== GRADE.absent) addTo(present, field, chance);
      if (gradeAt(pair, field) !== GRADE.different) continue;
      addTo(differing, field, chance);
      for (let later = 0; later < width; later++) {
        if (gradeAt(pair, later) !== GRADE.absent) addTo(presentAfter, field * width + later, chance);
        if (gradeAt(pair, later) === GRADE.different) addTo(differingAfter, field * width + later, chance);
      }
    }
  }
  return (earlier, later) => {
    const usually = ((differing[later] ?? 0) + 0.5) / ((present[later] ?? 0) + 1);
    const cell = earlier * width + later;
    const after = ((differingAfter[cell] ?? 0) + usually) / ((presentAfter[cell] ?? 0) + 1);
    return clamp(1 - Math.log(after) / Math.log(usually), 0, 1);
  };
}
