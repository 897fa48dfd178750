import { addTo } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { type Claims, comparedBySource, forEachCell } from "./claims";
import { type Beliefs, Copying } from "./copying";
import { mutualSupport, type Support } from "./support";

const PRIOR_ACCURACY = 0.8;
/** How many claims the prior is worth. */
const PRIOR_STRENGTH = 5;
/** How many verified claims all that was inferred about a source is worth. */
const INFERRED_STRENGTH = 2;
const MOST_ROUNDS = 10;
const TOLERANCE = 0.001;
const ROUNDS_THAT_DETECT_COPYING = [1, 4];
const LEAST_VOTE = 0.05;

export interface Trust {
  /** By leading claim: the support for its value. */
  readonly votes: Float64Array;
  readonly accuracy: Float64Array;
  /** By source: how many of its claims could be set against another's. */
  readonly compared: Float64Array;
  readonly copying: ReturnType<Copying["likelyPairs"]>;
}

/**
 * Finds the likely values and the accuracy of the sources together, each from the other (AccuSim with copy detection;
 * Dong, Berti-Équille and Srivastava, 2009). Verified cells anchor the accuracies.
 */
export function discoverTruth(claims: Claims, leader: Int32Array): Trust {
  const compared = comparedBySource(claims);
  const support = mutualSupport(claims, leader);
  const verified = verifiedClaims(claims, leader);
  const copying = new Copying(claims, compared);
  const voice = voices(claims);
  const canCopy = compared.filter((count) => count > 0).length > 2;

  let accuracy = anchored(new Float64Array(compared.length).fill(PRIOR_ACCURACY), claims, verified);
  let alternatives = 10;
  let strength = voice;
  let votes = tallyVotes(claims, leader, support, strength, voteWeights(accuracy, alternatives));
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const belief = beliefsFrom(claims, leader, votes, verified);
    const before = accuracy;
    accuracy = anchored(inferAccuracy(claims, leader, belief, compared), claims, verified);
    alternatives = wrongAlternatives(claims, leader, belief);
    if (canCopy && ROUNDS_THAT_DETECT_COPYING.includes(round)) {
      const beliefs: Beliefs = { leader, belief, accuracy, alternatives };
      copying.detect(beliefs);
      strength = copying.independence(beliefs).map((chance, claim) => chance * (voice[claim] ?? 1));
    }
    votes = tallyVotes(claims, leader, support, strength, voteWeights(accuracy, alternatives));
    const isSettled = accuracy.every((share, source) => Math.abs(share - (before[source] ?? 0)) < TOLERANCE);
    if (isSettled && round > Math.max(...ROUNDS_THAT_DETECT_COPYING)) break;
  }
  return { votes, accuracy, compared, copying: copying.likelyPairs() };
}

/** Several records of one source in a cell are neither one voice nor as many as they are. */
function voices(claims: Claims): Float32Array {
  const voice = new Float32Array(claims.source.length);
  const records = new Int32Array(claims.agreed.length);
  forEachCell(claims, (start, end) => {
    for (let claim = start; claim < end; claim++) addTo(records, claims.source[claim] ?? 0, 1);
    for (let claim = start; claim < end; claim++) voice[claim] = 1 / Math.sqrt(records[claims.source[claim] ?? 0] ?? 1);
    for (let claim = start; claim < end; claim++) records[claims.source[claim] ?? 0] = 0;
  });
  return voice;
}

/** For each claim in a verified cell, whether its value is the right one. */
function verifiedClaims({ verified, cellStarts, text }: Claims, leader: Int32Array): Map<number, boolean> {
  const verdicts = new Map<number, boolean>();
  const folded = (value = ""): string => value.trim().toLowerCase();
  for (const [cell, truth] of verified) {
    const [start = 0, end = 0] = [cellStarts[cell], cellStarts[cell + 1]];
    const members = Array.from({ length: end - start }, (_, offset) => start + offset);
    const right = new Set(
      members.filter((claim) => folded(text[claim]) === folded(truth)).map((claim) => leader[claim]),
    );
    for (const claim of members) verdicts.set(claim, right.has(leader[claim]));
  }
  return verdicts;
}

function voteWeights(accuracy: Float64Array, alternatives: number): Float64Array {
  return accuracy.map((right) => Math.max(LEAST_VOTE, Math.log((alternatives * right) / (1 - right))));
}

function tallyVotes(
  { source }: Claims,
  leader: Int32Array,
  support: Support,
  strength: Float32Array,
  weights: Float64Array,
): Float64Array {
  const own = new Float64Array(leader.length);
  for (let claim = 0; claim < leader.length; claim++)
    addTo(own, leader[claim] ?? 0, (strength[claim] ?? 0) * (weights[source[claim] ?? 0] ?? 0));
  const votes = own.slice();
  for (let index = 0; index < support.to.length; index++)
    addTo(votes, support.to[index] ?? 0, (support.share[index] ?? 0) * (own[support.from[index] ?? 0] ?? 0));
  return votes;
}

function beliefsFrom(
  claims: Claims,
  leader: Int32Array,
  votes: Float64Array,
  verified: ReadonlyMap<number, boolean>,
): Float64Array {
  const belief = new Float64Array(leader.length);
  forEachCell(claims, (start, end) => {
    // One source's word against another's cannot show which is right. Left to the votes, the least lead would feed on itself.
    const sharpness = isDuel(claims, start, end) ? 0 : 1;
    let top = 0;
    for (let claim = start; claim < end; claim++) top = Math.max(top, votes[claim] ?? 0);
    let total = 0;
    for (let claim = start; claim < end; claim++) {
      belief[claim] = leader[claim] === claim ? Math.exp(sharpness * ((votes[claim] ?? 0) - top)) : 0;
      total += belief[claim] ?? 0;
    }
    for (let claim = start; claim < end; claim++) belief[claim] = (belief[claim] ?? 0) / total;
  });
  for (const [claim, isRight] of verified) belief[claim] = Number(isRight);
  return belief;
}

function isDuel({ source }: Claims, start: number, end: number): boolean {
  let rival: number | undefined;
  for (let claim = start + 1; claim < end; claim++) {
    if (source[claim] === source[start]) continue;
    if (rival !== undefined && rival !== source[claim]) return false;
    rival = source[claim];
  }
  return rival !== undefined;
}

function inferAccuracy(
  { source, agreed }: Claims,
  leader: Int32Array,
  belief: Float64Array,
  compared: Float64Array,
): Float64Array {
  const right = Float64Array.from(agreed);
  for (let claim = 0; claim < leader.length; claim++) addTo(right, source[claim] ?? 0, belief[leader[claim] ?? 0] ?? 0);
  return right.map((count, by) => (count + PRIOR_ACCURACY * PRIOR_STRENGTH) / ((compared[by] ?? 0) + PRIOR_STRENGTH));
}

/** A majority can be wrong together, so what is inferred from it yields to a few verified claims. */
function anchored(inferred: Float64Array, { source }: Claims, verified: ReadonlyMap<number, boolean>): Float64Array {
  const right = inferred.map((accuracy) => accuracy * INFERRED_STRENGTH);
  const checked = new Float64Array(inferred.length).fill(INFERRED_STRENGTH);
  for (const [claim, isRight] of verified) {
    addTo(right, source[claim] ?? 0, Number(isRight));
    addTo(checked, source[claim] ?? 0, 1);
  }
  return right.map((count, by) => clamp(count / (checked[by] ?? 1), 0.01, 0.99));
}

/** The inverse of the chance that two wrong claims in a cell agree: 1 for yes or no, and large for free text. */
function wrongAlternatives(claims: Claims, leader: Int32Array, belief: Float64Array): number {
  const wrongByValue = new Int32Array(leader.length);
  let [pairs, equalPairs] = [10, 1];
  forEachCell(claims, (start, end) => {
    let wrong = 0;
    for (let claim = start; claim < end; claim++) {
      const value = leader[claim] ?? 0;
      if ((belief[value] ?? 0) >= 0.5) continue;
      pairs += wrong++;
      equalPairs += wrongByValue[value] ?? 0;
      addTo(wrongByValue, value, 1);
    }
  });
  return Math.min(100, pairs / equalPairs);
}
