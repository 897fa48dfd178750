import { randomBelow } from "@/algorithms/hashing";
import type { Candidates } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import { type Compared, compared } from "../compare/comparer";
import { type ChunkFile, readChunk } from "../pairs/files";
import { allOf, findPair, pairsAt, placesWhere } from "../pairs/list";
import { at, mayMatch, possiblePairs, type Records } from "../records/records";
import type { Crew } from "../work/crew";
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
const MOST_TRIES = 50;
const SPARE = 1000;

export async function drawSamples(records: Records, candidates: Candidates, crew: Crew): Promise<Samples> {
  const agreeing = Promise.all(records.fields.map((_, field) => crew.run("sampleAgreeing", { records, field })));
  return {
    candidates: thinned(candidates),
    others: passedOver(records, candidates),
    agreeing: await agreeing,
    searched: candidates.searched !== null,
  };
}

/** All the pairs of every so-manyth record, so that rivals stay together. */
export function thinned({ chunks, count }: Candidates): Sample {
  const stride = count <= ALL_CANDIDATES ? 1 : Math.ceil(count / CANDIDATES_SAMPLED);
  const parts = chunks.map((file) => {
    const chunk = readChunk(file);
    return pairsAt(
      chunk,
      placesWhere(file.pairs, (pair) => (chunk.left[pair] ?? 0) % stride === 0),
    );
  });
  return { ...allOf(parts), weight: stride };
}

function passedOver(records: Records, { chunks, count }: Candidates): Sample {
  const total = possiblePairs(records) - count;
  const wanted = Math.min(total, OTHERS_SAMPLED);
  const random = randomBelow(2);
  let found: [number, number][] = [];
  for (let turns = MOST_TRIES * wanted; turns > 0 && found.length < wanted; ) {
    // A few more than are lacking, so that the chunks seldom have to be read twice.
    const length = Math.min(turns, wanted - found.length + SPARE);
    turns -= length;
    const drawn = Array.from({ length }, (): [number, number] => [random(records.count), random(records.count)]);
    found = found
      .concat(
        notAmong(
          chunks,
          drawn.filter(([a, b]) => mayMatch(records, a, b)),
        ),
      )
      .slice(0, wanted);
  }
  return {
    ...compared(records, { left: Int32Array.from(found, ([a]) => a), right: Int32Array.from(found, ([, b]) => b) }),
    weight: total / Math.max(1, found.length),
  };
}

function notAmong(chunks: readonly ChunkFile[], pairs: readonly [number, number][]): [number, number][] {
  const lefts = Int32Array.from(pairs, ([a, b]) => Math.min(a, b));
  const among = new Uint8Array(pairs.length);
  for (const file of chunks) {
    const chunk = readChunk(file);
    for (let index = 0; index < lefts.length; index++) {
      const left = lefts[index] ?? 0;
      if (left >= file.from && left < file.to) among[index] = Number(findPair(chunk, ...at(pairs, index)) !== NONE);
    }
  }
  return pairs.filter((_, index) => !among[index]);
}
