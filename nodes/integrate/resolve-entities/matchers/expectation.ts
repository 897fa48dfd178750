import type { Compared } from "../compare/comparer";
import { DIFFERENT, GRADE, GRADES, gradeOf, LEVELS, levelCount, SAME, SWAPPED } from "../compare/levels";
import { addTo } from "../lists";
import { probabilityOf } from "../odds";
import { at, type Field, type Records } from "../records/records";
import type { ProbabilisticModel } from "../report";
import type { Role } from "../settings";
import type { Agreeing } from "./agreeing";
import { scorePairs } from "./matcher";
import { estimatePriors, matchesByKind } from "./priors";
import { ProbabilisticMatcher } from "./probabilistic";
import { estimateRepeats, guessRepeats, type Judged, textOverlaps } from "./repeats";
import { amongRivals } from "./rivals";
import type { Samples } from "./samples";

const MOST_ROUNDS = 12;
const SETTLED = 0.002;
/** The first guesses count as this many matches, and as this many pairs that do not match. */
const IMAGINED_MATCHES = 20;
const IMAGINED_OTHERS = 100;
/** No one field is taken to be surer of a match than this. */
const LEAST_DOUBT = 0.01;

/** A first guess at how often the records of one entity have nothing in common in a field. */
const DIFFERS: Readonly<Record<Role, number>> = {
  "given-name": 0.02,
  "family-name": 0.03,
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

/** The probability of each level of one field, among matches and among the other pairs. */
export interface Rates {
  readonly m: Float64Array;
  readonly u: Float64Array;
}

export interface Estimate {
  readonly model: ProbabilisticModel;
  readonly rates: readonly Rates[];
  readonly rounds: number;
  /** False if the cap on rounds ended the loop. */
  readonly converged: boolean;
}

/** What the model of one round makes of the samples. */
interface Beliefs {
  readonly candidates: Judged;
  readonly others: Judged;
  readonly agreeing: readonly Judged[];
}

/** Learns the probabilistic model without labels, by expectation maximisation (Winkler) over all pairs of records. */
export function estimateModel(records: Records, samples: Samples): Estimate {
  const overlaps = textOverlaps(records);
  let rates = estimateRates(
    records,
    samples,
    believe(samples, (pairs) => new Float32Array(pairs.left.length)),
  );
  let model: ProbabilisticModel = {
    priors: estimatePriors(records),
    weights: weightsOf(records, rates),
    repeats: guessRepeats(records, overlaps),
  };
  let before: Float32Array | undefined;
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    const matcher = new ProbabilisticMatcher(records, model);
    const beliefs = believe(samples, (pairs) => {
      const bits = scorePairs(matcher, pairs);
      return (pairs === samples.candidates ? amongRivals(records, pairs, bits) : bits).map(probabilityOf);
    });
    const { chances } = beliefs.candidates;
    if (before && movement(before, chances) < SETTLED) return { model, rates, rounds, converged: true };
    before = chances;
    rates = estimateRates(records, samples, beliefs);
    const shares = { matches: atLeast(records, rates, "m"), others: atLeast(records, rates, "u") };
    model = {
      priors: estimatePriors(records, matchesByKind(records, samples.candidates, chances, samples.candidates.weight)),
      weights: weightsOf(records, rates),
      repeats: estimateRepeats(records, beliefs.agreeing, beliefs.candidates, shares, overlaps),
    };
  }
  return { model, rates, rounds: MOST_ROUNDS, converged: false };
}

function believe(samples: Samples, chancesOf: (pairs: Compared) => Float32Array): Beliefs {
  const judged = (pairs: Compared): Judged => ({ pairs, chances: chancesOf(pairs) });
  return {
    candidates: judged(samples.candidates),
    others: judged(samples.others),
    agreeing: samples.agreeing.map(judged),
  };
}

/** How far the chances have moved, as a share of the matches. */
function movement(before: Float32Array, after: Float32Array): number {
  let [moved, matches] = [0, 1];
  for (let pair = 0; pair < after.length; pair++) {
    moved += Math.abs((after[pair] ?? 0) - (before[pair] ?? 0));
    matches += after[pair] ?? 0;
  }
  return moved / matches;
}

/** The expected number of matches, and the number of pairs, at each level of each field. */
function tally({ pairs, chances }: Judged, width: number): { matches: Float64Array; all: Float64Array } {
  const [matches, all] = [new Float64Array(width * LEVELS), new Float64Array(width * LEVELS)];
  for (let pair = 0; pair < chances.length; pair++) {
    for (let field = 0; field < width; field++) {
      const cell = field * LEVELS + (pairs.levels[pair * width + field] ?? 0);
      addTo(matches, cell, chances[pair] ?? 0);
      addTo(all, cell, 1);
    }
  }
  return { matches, all };
}

function estimateRates({ fields }: Records, samples: Samples, beliefs: Beliefs): Rates[] {
  const candidates = tally(beliefs.candidates, fields.length);
  const others = tally(beliefs.others, fields.length);
  return fields.map((field, index) => {
    const same = tally(at(beliefs.agreeing, index), fields.length);
    const agreeing = at(samples.agreeing, index);
    const guess = guessMatches(field, agreeing);
    const [m, u] = [new Float64Array(LEVELS), new Float64Array(LEVELS)];
    for (let level = SAME; level < levelCount(field.comparison); level++) {
      const cell = index * LEVELS + level;
      const found = samples.candidates.weight * (candidates.all[cell] ?? 0);
      const matches = samples.candidates.weight * (candidates.matches[cell] ?? 0);
      m[level] = matches + samples.candidates.weight * IMAGINED_MATCHES * (guess[level] ?? 0);
      if (level < DIFFERENT) {
        const doubt = 1 - (same.matches[cell] ?? 0) / ((same.all[cell] ?? 0) || 1);
        u[level] = (agreeing.totals[level] ?? 0) * Math.max(doubt, LEAST_DOUBT);
      } else {
        const unseen = Math.min(
          samples.others.weight / 2,
          samples.searched ? 0.05 * found + 1 : Number.POSITIVE_INFINITY,
        );
        u[level] =
          found - matches + samples.others.weight * ((others.all[cell] ?? 0) - (others.matches[cell] ?? 0)) + unseen;
      }
      addTo(u, level, level === DIFFERENT ? IMAGINED_OTHERS : (guess[level] ?? 0) * (level < DIFFERENT ? 0.2 : 2));
    }
    return { m: normalised(m), u: normalised(u) };
  });
}

/** A first guess at the levels of matches. Free text is seldom the same to the letter. */
function guessMatches({ role, comparison, filled }: Field, { holders }: Agreeing): Float64Array {
  const levels = Array.from({ length: levelCount(comparison) }, (_, level) => gradeOf(comparison, level));
  const same = comparison === "exact" ? 1 : comparison === "words" || comparison === "passage" ? 0.4 : 0.7;
  const agrees = 1 - DIFFERS[role];
  const ofGrade = [0, DIFFERS[role], agrees * (1 - same) * 0.3, agrees * (1 - same) * 0.7];
  return Float64Array.from(levels, (grade, level) => {
    if (grade === GRADE.same) return (agrees * same * (holders[level] ?? 0)) / filled;
    return (level === SWAPPED ? 0.01 : (ofGrade[grade] ?? 0) / levels.filter((other) => other === grade).length) + 1e-6;
  });
}

function normalised(counts: Float64Array): Float64Array {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

/** Being the same never counts against a match, nor being different for one. */
function weightsOf({ fields }: Records, rates: readonly Rates[]): number[] {
  return rates.flatMap(({ m, u }, field) =>
    Array.from(m, (share, level) => {
      const grade = gradeOf(at(fields, field).comparison, level);
      if (grade === GRADE.absent || share === 0) return 0;
      const weight = Math.log2(share / (u[level] ?? 1));
      return grade === GRADE.same ? Math.max(0, weight) : level === DIFFERENT ? Math.min(0, weight) : weight;
    }),
  );
}

function atLeast({ fields }: Records, rates: readonly Rates[], among: keyof Rates): Float64Array {
  const shares = new Float64Array(fields.length * GRADES);
  for (const [field, { comparison }] of fields.entries()) {
    for (const [level, share] of at(rates, field)[among].entries()) {
      for (let grade = gradeOf(comparison, level); grade > GRADE.absent; grade--)
        addTo(shares, field * GRADES + grade, share);
    }
  }
  return shares;
}
