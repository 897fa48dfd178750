import { NONE } from "../blocking/chains";
import { carryCosine, type Drift } from "../compare/drift";
import { ABSENT, DIFFERENT } from "../compare/levels";
import { cosinesOf } from "../compare/words";
import { at, type Field, MISSING, type Records } from "../records/records";
import type { Earlier } from "./earlier";
import { type Chunk, type Description, readChunk } from "./files";
import { findPair, type PairList, placesWhere } from "./list";

/** Reading a pair costs a small part of comparing it. An earlier chunk is read if this share of it may be of use. */
const WORTH_READING = 0.02;

/** The last run's chunks that may have some of these pairs, each with the place there of each pair, or `NONE`. */
function* lookUp(
  { chunks, numbers }: Earlier,
  { from, starts, right }: PairList,
): Generator<{ old: Chunk & Partial<Description>; places: Int32Array }> {
  const known = numbers.subarray(from, from + starts.length - 1);
  for (const file of chunks) {
    const inFile = (number: number): boolean => number >= file.from && number < file.to;
    const records = placesWhere(known.length, (index) => inFile(known[index] ?? NONE));
    if (records.length < WORTH_READING * Math.min(known.length, file.to - file.from)) continue;
    const old = readChunk(file);
    const places = new Int32Array(right.length).fill(NONE);
    for (const index of records) {
      const a = known[index] ?? NONE;
      for (let pair = starts[index] ?? 0; pair < (starts[index + 1] ?? 0); pair++) {
        const b = numbers[right[pair] ?? 0] ?? NONE;
        if (a < b) places[pair] = findPair(old, a, b);
      }
    }
    yield { old, places };
  }
}

/**
 * Copies into a chunk the levels that the last run found for the same two records, where comparing them now would find
 * the same. Gives the number of pairs that need no comparing.
 */
export function reuseComparisons({ fields }: Records, earlier: Earlier, chunk: Chunk): number {
  const width = fields.length;
  let reused = 0;
  for (const { old, places } of lookUp(earlier, chunk)) {
    reused += copyRows(old.levels, places, chunk.levels, width);
    const stale = new Uint8Array(places.length);
    for (const [index, drift] of earlier.drifts.entries()) {
      if (drift) checkCosines({ field: at(fields, index), index, width, drift }, old, chunk, places, stale);
    }
    for (let pair = 0; pair < stale.length; pair++) reused -= stale[pair] ?? 0;
  }
  return reused;
}

/** Which words two headlines share depends on them alone, unlike what each word is worth. */
export function reuseAlignments(earlier: Earlier, pairs: PairList, { headline, alignments }: Description): void {
  for (const { old, places } of lookUp(earlier, pairs)) {
    if (old.alignments && old.headline === headline) copyRows(old.alignments, places, alignments, 2);
  }
}

function copyRows<Cells extends Uint8Array | Int32Array>(
  from: Cells,
  places: Int32Array,
  to: Cells,
  width: number,
): number {
  let copied = 0;
  for (let row = 0; row < places.length; row++) {
    const place = places[row] ?? NONE;
    if (place === NONE) continue;
    for (let column = 0; column < width; column++) to[row * width + column] = from[place * width + column] ?? 0;
    copied++;
  }
  return copied;
}

/** Takes back the levels of a text field whose cosine may have drifted out of them, and marks those pairs as stale. */
function checkCosines(
  { field, index, width, drift }: { field: Field; index: number; width: number; drift: Drift },
  old: Chunk,
  { left, right, levels, cosines }: Chunk,
  places: Int32Array,
  stale: Uint8Array,
): void {
  const { values } = field;
  const [before, now] = [at(old.cosines, index), at(cosines, index)];
  const ranges = cosinesOf(field.comparison);
  for (let pair = 0; pair < places.length; pair++) {
    const place = places[pair] ?? NONE;
    const level = levels[pair * width + index] ?? ABSENT;
    if (place === NONE || level < DIFFERENT) continue;
    now[2 * pair] = before[2 * place] ?? 0;
    now[2 * pair + 1] = before[2 * place + 1] ?? 0;
    const a = values[left[pair] ?? 0] ?? MISSING;
    const b = values[right[pair] ?? 0] ?? MISSING;
    if (carryCosine(drift, a, b, now, pair, at(ranges, level))) continue;
    levels[pair * width + index] = ABSENT;
    stale[pair] = 1;
  }
}
