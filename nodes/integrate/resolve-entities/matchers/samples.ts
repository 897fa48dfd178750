import { randomBelow } from "@/algorithms/hashing";
import type { Candidates } from "../blocking/candidates";
import { findPair } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import { type Compared, compared } from "../compare/comparer";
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

/** Pairs, with the chance that each is a match. */
export interface Judged {
  readonly pairs: Compared;
  readonly chances: Float32Array;
  /** How many matches in the whole table one match here stands for. */
  readonly weight: number;
}

/** What a model makes of the samples. */
export interface Beliefs {
  readonly candidates: Judged;
  readonly others: Judged;
  readonly agreeing: readonly Judged[];
}

const CANDIDATES_SAMPLED = 100_000;
const ALL_CANDIDATES = 400_000;
const OTHERS_SAMPLED = 40_000;

export async function drawSamples(records: Records, candidates: Candidates, crew: Crew): Promise<Samples> {
  const agreeing = Promise.all(records.fields.map((_, field) => crew.run("sampleAgreeing", { records, field })));
  return {
    candidates: thinned(candidates),
    others: passedOver(records, candidates),
    agreeing: await agreeing,
    searched: candidates.searched !== undefined,
  };
}

/** All the pairs of every so-manyth record, so that rivals stay together. */
export function thinned(candidates: Candidates): Sample {
  const stride = Math.ceil(candidates.left.length / CANDIDATES_SAMPLED);
  if (candidates.left.length <= ALL_CANDIDATES) return { ...candidates, weight: 1 };
  const kept: number[] = [];
  for (let record = 0; record + 1 < candidates.starts.length; record += stride) {
    for (let pair = candidates.starts[record] ?? 0; pair < (candidates.starts[record + 1] ?? 0); pair++)
      kept.push(pair);
  }
  const { left, right, levels, features } = candidates;
  const places = Int32Array.from(kept);
  const rowsOf = (table: Uint8Array): Uint8Array => {
    const width = table.length / left.length;
    return new Uint8Array(places.length * width).map(
      (_, cell) => table[(places[Math.floor(cell / width)] ?? 0) * width + (cell % width)] ?? 0,
    );
  };
  return {
    left: places.map((pair) => left[pair] ?? 0),
    right: places.map((pair) => right[pair] ?? 0),
    levels: rowsOf(levels),
    features: features && rowsOf(features),
    weight: stride,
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
