import { clamp, probabilityOf } from "@/algorithms/odds";
import type { Compared } from "../compare/comparer";
import { GRADE, gradeTable, LEVELS } from "../compare/levels";
import type { Records } from "../records/records";
import { subjectOf } from "../records/subject";
import type { ProbabilisticModel } from "../report";
import { scorePairs } from "./matcher";
import { estimatePriors, matchesByKind } from "./priors";
import { ProbabilisticMatcher } from "./probabilistic";
import { estimateRates, type Rates, weightsOf } from "./rates";
import { estimateRepeats, guessRepeats } from "./repeats";
import { amongRivals } from "./rivals";
import type { Beliefs, Judged, Samples } from "./samples";

const MOST_ROUNDS = 6;
/** The least belief in an obvious match at the start, or in a pair that an earlier clustering put together. */
const IN_ONE_ENTITY = 0.9;
/** Blocking passes over most pairs of a very large entity. The sample is trusted to count those if it has this many. */
const ENOUGH_PASSED_OVER = 20;
/** Learning has converged when a round moves less than this share of the matches. */
const SETTLED = 0.01;

export type Estimate = {
  readonly model: ProbabilisticModel;
  readonly rates: readonly Rates[];
  readonly rounds: number;
  /** False if the cap on rounds ended the loop. */
  readonly converged: boolean;
};

/** An earlier estimate to go on from, and the entities that it gave. */
export interface Start extends Estimate {
  readonly entityOf: Int32Array;
}

/** Learns the probabilistic model without labels, by expectation maximisation (Winkler) over all pairs of records. */
export function estimateModel(
  records: Records,
  samples: Samples,
  overlaps: readonly number[][],
  start?: Start,
): Estimate {
  let { model, rates } = start ?? firstGuess(records, samples, overlaps);
  const isObvious = obviousMatches(records);
  let before: Float32Array | undefined;
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    const matcher = new ProbabilisticMatcher(records, model);
    const beliefs = believe(samples, (pairs) => {
      const bits = scorePairs(matcher, pairs);
      const contested = pairs === samples.candidates ? amongRivals(records, pairs, bits) : bits;
      return contested.map((strength, pair) => {
        const together = start
          ? start.entityOf[pairs.left[pair] ?? 0] === start.entityOf[pairs.right[pair] ?? 0]
          : rounds === 0 && isObvious(pairs, pair);
        return Math.max(probabilityOf(strength), together ? IN_ONE_ENTITY : 0);
      });
    });
    const { chances } = beliefs.candidates;
    if (before && movement(before, chances) < SETTLED) return { model, rates, rounds, converged: true };
    before = chances;
    rates = estimateRates(records, samples, beliefs, overlaps);
    model = {
      priors: estimatePriors(records, matchesByKind(records, [beliefs.candidates, beliefs.others])),
      weights: weightsOf(records, rates),
      repeats: estimateRepeats(records, beliefs, rates, overlaps),
    };
  }
  return { model, rates, rounds: MOST_ROUNDS, converged: false };
}

/** Pairs that agree on their name and much else, and differ in nothing: matches, however common their values are. */
function obviousMatches(records: Records): (pairs: Compared, pair: number) => boolean {
  const { fields } = records;
  const { lead } = subjectOf(records);
  const grades = gradeTable(fields);
  const telling = [...fields.keys()].filter((field) => fields[field]?.role !== "category");
  const needed = clamp(Math.ceil(telling.length / 2), 2, 5);
  return ({ levels }, pair) => {
    let agreeing = 0;
    for (const field of telling) {
      const grade = grades[field * LEVELS + (levels[pair * fields.length + field] ?? 0)] ?? 0;
      if (grade >= GRADE.close) agreeing++;
      else if (grade !== GRADE.absent || field === lead) return false;
    }
    return agreeing >= needed;
  };
}

function firstGuess(
  records: Records,
  samples: Samples,
  overlaps: readonly number[][],
): Pick<Estimate, "model" | "rates"> {
  const noMatches = believe(samples, (pairs) => new Float32Array(pairs.left.length));
  const rates = estimateRates(records, samples, noMatches, overlaps);
  return {
    rates,
    model: {
      priors: estimatePriors(records),
      weights: weightsOf(records, rates),
      repeats: guessRepeats(records, overlaps),
    },
  };
}

function believe(samples: Samples, chancesOf: (pairs: Compared) => Float32Array): Beliefs {
  const judged = (pairs: Compared, weight: number): Judged => ({ pairs, chances: chancesOf(pairs), weight });
  const others = judged(samples.others, samples.others.weight);
  const enough = others.chances.filter((chance) => chance > 0.5).length >= ENOUGH_PASSED_OVER;
  return {
    candidates: judged(samples.candidates, samples.candidates.weight),
    others: enough ? others : { ...others, weight: 0 },
    agreeing: samples.agreeing.map((pairs) => judged(pairs, 0)),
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
