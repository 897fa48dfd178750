import { addTo } from "@/algorithms/lists";
import {
  DIFFERENT,
  GRADE,
  GRADES,
  gradeOf,
  gradeTable,
  isSame,
  LEVELS,
  levelCount,
  SAME,
  SWAPPED,
} from "../compare/levels";
import { at, type Field, type Records } from "../records/records";
import { subjectOf, tellsWhere } from "../records/subject";
import type { Role } from "../settings";
import type { Agreeing } from "./agreeing";
import type { Beliefs, Judged, Samples } from "./samples";

/** The probability of each level of one field, among matches and among the other pairs. */
export type Rates = {
  readonly m: readonly number[];
  readonly u: readonly number[];
};

/** The first guesses count as this many matches, and as this many pairs that do not match. */
const IMAGINED_MATCHES = 20;
const IMAGINED_OTHERS = 100;
/** No one field is taken to be surer of a match than this. */
const LEAST_DOUBT = 0.01;
/** A phone is shared by a household, or by the branches of a firm, so it leaves more doubt. */
const PHONE_DOUBT = 0.3;
/** The most that matches are taken to have unrelated names. Without a limit, things of one kind pass for one thing. */
const RENAMED = 0.02;
/** Anyone can move, and any cell can be wrong, even if the table has not shown it. In bits. */
const MOVED = -7;
const MOST_AGAINST = 14;
/** By how many bits a lesser agreement may outweigh the average better one, as it does where its values are rare. */
const LEEWAY = 1;

/** A first guess at how often the records of one entity have nothing in common in a field. */
const DIFFERS: Readonly<Record<Role, number>> = {
  "given-name": 0.02,
  "family-name": 0.03,
  "person-name": 0.02,
  name: 0.03,
  date: 0.03,
  title: 0.01,
  address: 0.08,
  place: 0.1,
  postcode: 0.1,
  phone: 0.15,
  email: 0.15,
  code: 0.1,
  "long-text": 0.3,
  number: 0.3,
  category: 0.3,
};

/** The maximisation step: counts each level among the pairs, in proportion to the belief that they match. */
export function estimateRates(
  records: Records,
  samples: Samples,
  beliefs: Beliefs,
  overlaps: readonly number[][],
): Rates[] {
  const { fields } = records;
  const candidates = tally(beliefs.candidates, fields.length);
  const others = tally(beliefs.others, fields.length);
  const { weight } = samples.candidates;
  return fields.map((field, index) => {
    const same = tally(at(beliefs.agreeing, index), fields.length);
    const agreeing = at(samples.agreeing, index);
    const guess = guessMatches(field, agreeing);
    const [m, u] = [new Float64Array(LEVELS), new Float64Array(LEVELS)];
    for (let level = SAME; level < levelCount(field.comparison); level++) {
      const cell = index * LEVELS + level;
      const found = weight * (candidates.all[cell] ?? 0);
      const matches = weight * (candidates.matches[cell] ?? 0);
      m[level] =
        matches + beliefs.others.weight * (others.matches[cell] ?? 0) + weight * IMAGINED_MATCHES * (guess[level] ?? 0);
      if (level < DIFFERENT) {
        const doubt = 1 - (same.matches[cell] ?? 0) / ((same.all[cell] ?? 0) || 1);
        u[level] = (agreeing.totals[level] ?? 0) * Math.max(doubt, field.role === "phone" ? PHONE_DOUBT : LEAST_DOUBT);
      } else {
        // A level that the sample missed may still be there, unless the text search would have found it.
        const unseen = Math.min(
          samples.others.weight / 2,
          samples.searched ? 0.05 * found + 1 : Number.POSITIVE_INFINITY,
        );
        u[level] =
          found - matches + samples.others.weight * ((others.all[cell] ?? 0) - (others.matches[cell] ?? 0)) + unseen;
      }
      addTo(u, level, level === DIFFERENT ? IMAGINED_OTHERS : (guess[level] ?? 0) * (level < DIFFERENT ? 0.2 : 2));
    }
    const limits = limitsOnMatches(records, index, beliefs.candidates, guess, overlaps);
    const limited = normalised(m).map((share, level) => Math.min(share, limits[level] ?? 1));
    return { m: [...normalised(limited)], u: [...normalised(u)] };
  });
}

/** The expected number of matches, and the number of pairs, at each level of each field. */
function tally({ pairs: { levels }, chances }: Judged, width: number): { matches: Float64Array; all: Float64Array } {
  const [matches, all] = [new Float64Array(width * LEVELS), new Float64Array(width * LEVELS)];
  for (let pair = 0; pair < chances.length; pair++) {
    const chance = chances[pair] ?? 0;
    for (let field = 0; field < width; field++) {
      const cell = field * LEVELS + (levels[pair * width + field] ?? 0);
      matches[cell] = (matches[cell] ?? 0) + chance;
      all[cell] = (all[cell] ?? 0) + 1;
    }
  }
  return { matches, all };
}

/** A first guess at the levels of matches. Free text is seldom the same to the letter. */
function guessMatches({ role, comparison, filled }: Field, { holders }: Agreeing): Float64Array {
  const grades = Array.from({ length: levelCount(comparison) }, (_, level) => gradeOf(comparison, level));
  const isFree = (comparison === "words" && role !== "person-name") || comparison === "passage";
  const same = comparison === "exact" ? 1 : isFree ? 0.4 : 0.7;
  const agrees = 1 - DIFFERS[role];
  const ofGrade = [0, DIFFERS[role], agrees * (1 - same) * 0.3, agrees * (1 - same) * 0.7];
  return Float64Array.from(grades, (grade, level) => {
    if (grade === GRADE.absent) return 0;
    if (grade === GRADE.same) return (agrees * same * (holders[level] ?? 0)) / filled;
    const share = (ofGrade[grade] ?? 0) / grades.filter((other) => other === grade).length;
    return (level === SWAPPED ? 0.01 : share) + 1e-6;
  });
}

/**
 * Left alone, the method finds the commonest way for records to be alike, which may be living together. So how often a
 * person's own details differ is learned only from matches that another such detail vouches for; and how often a
 * thing's whereabouts differ, only from matches with the same name.
 */
function limitsOnMatches(
  records: Records,
  index: number,
  { pairs, chances }: Judged,
  guess: Float64Array,
  overlaps: readonly number[][],
): Float64Array {
  const { fields } = records;
  const { lead, isPerson, shared } = subjectOf(records);
  const grades = gradeTable([at(fields, index)]);
  const isOwn = (field: number): boolean => !shared[field] && at(fields, field).role !== "category";
  if (isPerson ? !isOwn(index) : !shared[index] || lead < 0) {
    return guess.map((_, level) => (index === lead && grades[level] === GRADE.different ? RENAMED : 1));
  }

  const independent = (field: number): boolean =>
    field !== index && isOwn(field) && (overlaps[index]?.[field] ?? 0) < 0.5;
  const witnesses = isPerson ? [...fields.keys()].filter(independent) : [lead];
  const vouched = guess.map((share) => IMAGINED_MATCHES * share);
  for (let pair = 0; pair < chances.length; pair++) {
    const row = pair * fields.length;
    const level = pairs.levels[row + index] ?? 0;
    if ((chances[pair] ?? 0) < 0.01 || level < SAME) continue;
    if (witnesses.some((field) => isSame(pairs.levels[row + field] ?? 0))) addTo(vouched, level, chances[pair] ?? 0);
  }
  return normalised(vouched).map((share, level) => ((grades[level] ?? 0) <= GRADE.similar ? share : 1));
}

function normalised(counts: Float64Array): Float64Array {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

/** For each grade, the share of pairs that agree at least that well. */
export function atLeast({ comparison }: Field, shares: readonly number[]): Float64Array {
  const sums = new Float64Array(GRADES + 1);
  for (const [level, share] of shares.entries()) {
    for (let grade = gradeOf(comparison, level); grade > GRADE.absent; grade--) addTo(sums, grade, share);
  }
  return sums;
}

/** Being the same never counts against a match, nor being different for one; and a lesser agreement is worth less. */
export function weightsOf({ fields }: Records, rates: readonly Rates[]): number[] {
  return fields.flatMap((field, index) => {
    const { m, u } = at(rates, index);
    const [matches, others] = [atLeast(field, m), atLeast(field, u)];
    return Array.from(m, (share, level) => {
      const grade = gradeOf(field.comparison, level);
      if (grade === GRADE.absent || share === 0) return 0;
      const weight = Math.max(Math.log2(share / (u[level] ?? 1)), tellsWhere(field.role) ? MOVED : -MOST_AGAINST);
      if (grade === GRADE.same) return Math.max(0, weight);
      const better = Math.log2((matches[grade + 1] ?? 0) / (others[grade + 1] ?? 1));
      return Math.min(weight, level === DIFFERENT ? 0 : Math.max(0, better) + LEEWAY);
    });
  });
}
