import { addTo } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { GRADE, GRADES, gradeTable, LEVELS } from "../compare/levels";
import { at, type Records } from "../records/records";
import { subjectOf, tellsWhere } from "../records/subject";
import { repeatIndex } from "./probabilistic";
import { atLeast, type Rates } from "./rates";
import type { Beliefs, Judged } from "./samples";

/** What any field is assumed to repeat of any other until the data has spoken, so that learning starts from caution. */
const AT_FIRST = 0.6;
/** Above 1, a likeness turns into evidence against: at one address, a name that is only similar is a relative's. */
const OF_RELATIVES = 2;
/** Imaginary pairs in which two fields are independent, which a few real ones cannot outvote. */
const INDEPENDENT_PAIRS = 10;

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

export function guessRepeats(records: Records, overlaps: readonly number[][]): number[] {
  const { fields } = records;
  const { shared, isPerson } = subjectOf(records);
  return tabulate(fields.length, (earlier, later, grade) => {
    const overlap = overlaps[earlier]?.[later] ?? 0;
    const { role } = at(fields, later);
    if (grade === GRADE.different) return tellsWhere(at(fields, earlier).role) && tellsWhere(role) ? 1 : overlap;
    if (isPerson && shared[earlier] && role === "person-name" && grade === GRADE.similar) return OF_RELATIVES;
    return shared[earlier] && shared[later] ? 1 : Math.max(overlap, AT_FIRST);
  });
}

/**
 * A field repeats another as far as records that do not match, but are the same in the one, agree in the other too: the
 * street and postcode of a household. Only fields that are tied in this way can also go wrong together, as in a move.
 */
export function estimateRepeats(
  records: Records,
  beliefs: Beliefs,
  rates: readonly Rates[],
  overlaps: readonly number[][],
): number[] {
  const { fields } = records;
  const width = fields.length;
  const { shared, isPerson } = subjectOf(records);
  const grades = gradeTable(fields);
  const given = beliefs.agreeing.map((judged) => nonMatchesAtLeast(judged, grades, width));
  const shares = fields.map((field, index) => ({
    m: atLeast(field, at(rates, index).m),
    u: atLeast(field, at(rates, index).u),
  }));

  function agreement(earlier: number, later: number, grade: number): number {
    const counts = at(given, earlier).subarray(later * GRADES, (later + 1) * GRADES);
    const ofRelatives =
      isPerson && shared[earlier] && at(fields, later).role === "person-name" && grade === GRADE.similar;
    const within = (sums: Float64Array): number => (sums[grade] ?? 0) - (ofRelatives ? (sums[grade + 1] ?? 0) : 0);
    const [m, u] = [within(at(shares, later).m), within(at(shares, later).u)];
    // One standard error is taken off, so that a few coincidences prove nothing.
    const hits = Math.max(0, within(counts) - Math.sqrt(within(counts) + 1));
    const conditional = Math.max(
      u,
      (hits + INDEPENDENT_PAIRS * u) / ((counts[GRADE.different] ?? 0) + INDEPENDENT_PAIRS),
    );
    const learned = m > u && u > 0 ? Math.log(conditional / u) / Math.log(m / u) : 0;
    return Math.max(Math.min(learned, ofRelatives ? OF_RELATIVES : 1), overlaps[earlier]?.[later] ?? 0);
  }

  const together = disagreementsTogether(beliefs.candidates, grades, width);
  return tabulate(width, (earlier, later, grade) => {
    if (grade !== GRADE.different) return agreement(earlier, later, grade);
    const moved = tellsWhere(at(fields, earlier).role) && tellsWhere(at(fields, later).role);
    const tied = moved ? 1 : Math.max(agreement(earlier, later, GRADE.close), agreement(later, earlier, GRADE.close));
    return Math.min(tied, together(earlier, later));
  });
}

/** By field and grade, how many pairs that clearly do not match agree at least that well. */
function nonMatchesAtLeast({ pairs, chances }: Judged, grades: Uint8Array, width: number): Float64Array {
  const counts = new Float64Array(width * GRADES);
  for (let pair = 0; pair < chances.length; pair++) {
    const weight = (1 - (chances[pair] ?? 0)) ** 2;
    for (let field = 0; field < width; field++) {
      const level = pairs.levels[pair * width + field] ?? 0;
      for (let grade = grades[field * LEVELS + level] ?? 0; grade > GRADE.absent; grade--)
        addTo(counts, field * GRADES + grade, weight);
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
