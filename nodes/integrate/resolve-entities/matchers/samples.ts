import type { Candidates } from "../blocking/candidates";
import { findPair } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import { type Compared, compared } from "../compare/comparer";
import { randomBelow } from "../hashing";
import { mayMatch, possiblePairs, type Records } from "../records/records";
import type { Crew } from "../threads/crew";
import type { Agreeing } from "./agreeing";

/** Some pairs, each standing for `weight` like it. */
export interface Sample extends Compared {
  readonly weight: number;
}

/** What expectation maximisation sees of all the pairs that there are. */
export interface Samples {
  readonly candidates: Sample;
  /** The pairs that blocking passed over. */
  readonly others: Sample;
  /** For each field, pairs that are the same in it. */
  readonly agreeing: readonly Agreeing[];
  /** Whether similar text was searched for, so that few close pairs are among the others. */
  readonly searched: boolean;
}

const CANDIDATES_SAMPLED = 100_000;
const OTHERS_SAMPLED = 40_000;

export async function drawSamples(records: Records, candidates: Candidates, crew: Crew): Promise<Samples> {
  const agreeing = Promise.all(records.fields.map((_, field) => crew.run("sampleAgreeing", { records, field })));
  return {
    candidates: thinned(candidates, records.fields.length),
    others: passedOver(records, candidates),
    agreeing: await agreeing,
    searched: candidates.searched !== undefined,
  };
}

/** All the pairs of every so-manyth record, so that rivals stay together. */
function thinned(candidates: Candidates, width: number): Sample {
  const stride = Math.ceil(candidates.left.length / CANDIDATES_SAMPLED);
  if (stride <= 2) return { ...candidates, weight: 1 };
  const kept: number[] = [];
  for (let record = 0; record + 1 < candidates.starts.length; record += stride) {
    for (let pair = candidates.starts[record] ?? 0; pair < (candidates.starts[record + 1] ?? 0); pair++)
      kept.push(pair);
  }
  return { ...picked(candidates, kept, width), weight: stride };
}

export function picked(pairs: Compared, places: readonly number[], width: number): Compared {
  const levels = new Uint8Array(places.length * width);
  for (const [index, pair] of places.entries()) {
    for (let field = 0; field < width; field++) levels[index * width + field] = pairs.levels[pair * width + field] ?? 0;
  }
  const indexes = Int32Array.from(places);
  return {
    left: indexes.map((pair) => pairs.left[pair] ?? 0),
    right: indexes.map((pair) => pairs.right[pair] ?? 0),
    levels,
  };
}

function passedOver(records: Records, candidates: Candidates): Sample {
  const total = possiblePairs(records) - candidates.left.length;
  const wanted = Math.min(total, OTHERS_SAMPLED);
  const random = randomBelow(2);
  const [left, right]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < 50 * wanted && left.length < wanted; turn++) {
    const [a, b] = [random(records.count), random(records.count)];
    if (!mayMatch(records, a, b) || findPair(candidates, a, b) !== NONE) continue;
    left.push(a);
    right.push(b);
  }
  return {
    ...compared(records, { left: Int32Array.from(left), right: Int32Array.from(right) }),
    weight: total / Math.max(1, left.length),
  };
}
