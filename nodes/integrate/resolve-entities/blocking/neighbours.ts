import { groupBy } from "@/algorithms/lists";
import { type Span, shared } from "@/algorithms/shared-arrays";
import { GRAM_SLOTS } from "../compare/grams";
import type { Records } from "../records/records";
import type { Vectors } from "../text/vectors";
import { NONE } from "./chains";

/** Turns the vectors inside out: for each gram, the records that have it. */
export function invert({ starts, items, weights }: Vectors): Vectors {
  const recordOf = new Int32Array(items.length);
  for (let record = 0; record + 1 < starts.length; record++) recordOf.fill(record, starts[record], starts[record + 1]);
  const index = { ...groupBy(items, GRAM_SLOTS), weights: shared(Float32Array, items.length) };
  for (let place = 0; place < items.length; place++) {
    const entry = index.items[place] ?? 0;
    index.weights[place] = weights[entry] ?? 0;
    index.items[place] = recordOf[entry] ?? 0;
  }
  return index;
}

export interface SearchTask extends Span {
  readonly records: Records;
  readonly vectors: Vectors;
  readonly index: Vectors;
  /** How many neighbours a record gets from its own source, and again from the others. */
  readonly wanted: number;
  /** How many index entries one search may read. It starts with the rarest grams. */
  readonly effort: number;
  /** Takes `2 * wanted` neighbours for each record, or `NONE`. */
  readonly found: Int32Array;
}

/** Top-k search by TF-IDF cosine, as in Sparkly (Paulsen, Govind and Doan). */
export function searchNeighbours({ records, vectors, index, wanted, effort, found, from, to }: SearchTask): void {
  const { starts: postings, items: holders, weights } = index;
  const scores = new Float32Array(records.count);
  const touched = new Int32Array(effort);
  const best = new Float32Array(2 * wanted);
  for (let record = from; record < to; record++) {
    let size = 0;
    let left = effort;
    for (let entry = vectors.starts[record] ?? 0; entry < (vectors.starts[record + 1] ?? 0) && left > 0; entry++) {
      const gram = vectors.items[entry] ?? 0;
      const weight = vectors.weights[entry] ?? 0;
      const start = postings[gram] ?? 0;
      const end = Math.min(postings[gram + 1] ?? 0, start + left);
      left -= end - start;
      for (let place = start; place < end; place++) {
        const other = holders[place] ?? 0;
        const score = scores[other] ?? 0;
        if (score === 0) touched[size++] = other;
        scores[other] = score + weight * (weights[place] ?? 0);
      }
    }
    const source = records.sources[records.sourceOf[record] ?? 0];
    const own = found.subarray(2 * wanted * record, 2 * wanted * (record + 1)).fill(NONE);
    best.fill(0);
    for (let turn = 0; turn < size && source; turn++) {
      const other = touched[turn] ?? 0;
      const score = scores[other] ?? 0;
      scores[other] = 0;
      const atHome = other >= source.from && other < source.to;
      if (other !== record && !(atHome && source.duplicateFree))
        keepBest(own, best, atHome ? 0 : wanted, wanted, other, score);
    }
  }
}

/** Inserts into a short list that is sorted by falling score. */
function keepBest(
  list: Int32Array,
  scores: Float32Array,
  from: number,
  length: number,
  item: number,
  score: number,
): void {
  let place = from + length - 1;
  if (score <= (scores[place] ?? 0)) return;
  for (; place > from && score > (scores[place - 1] ?? 0); place--) {
    scores[place] = scores[place - 1] ?? 0;
    list[place] = list[place - 1] ?? NONE;
  }
  scores[place] = score;
  list[place] = item;
}
