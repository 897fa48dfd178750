import type { Lists } from "@/algorithms/lists";
import type { Span } from "@/algorithms/shared-arrays";
import { type Chains, NONE } from "./chains";

export interface Blocks {
  readonly chains: readonly Chains[];
  /** The later records that the text search paired each record with. */
  readonly neighbours: Lists | undefined;
}

export interface CollectTask extends Blocks, Span {}

export interface Collected {
  /** The partners of the span's record `n` lie in `right`, in order, from `starts[n]` to `starts[n + 1]`. */
  readonly starts: Int32Array;
  readonly right: Int32Array;
  readonly pairsByRule: Float64Array;
}

/** The later records that each record of a span is to be compared with, each once. */
export function collectPairs({ chains, neighbours, from, to }: CollectTask): Collected {
  const starts = new Int32Array(to - from + 1);
  const pairsByRule = new Float64Array(chains.length);
  let partners = new Int32Array(4 * (to - from) + 16);
  let begin = 0;
  let end = 0;

  function insert(other: number): void {
    let place = end;
    while (place > begin && (partners[place - 1] ?? 0) > other) place--;
    if (place > begin && partners[place - 1] === other) return;
    if (end === partners.length) {
      const larger = new Int32Array(2 * end);
      larger.set(partners);
      partners = larger;
    }
    for (let moved = end++; moved > place; moved--) partners[moved] = partners[moved - 1] ?? 0;
    partners[place] = other;
  }

  for (let record = from; record < to; record++) {
    begin = end;
    let rule = 0;
    for (const { first, next, reach } of chains) {
      const most = reach[record] ?? 0;
      let steps = 0;
      for (let other = most === 0 ? NONE : (first[record] ?? NONE); other !== NONE; ) {
        insert(other);
        other = ++steps < most ? (next[other] ?? NONE) : NONE;
      }
      pairsByRule[rule] = (pairsByRule[rule] ?? 0) + steps;
      rule++;
    }
    if (neighbours) {
      const last = neighbours.starts[record + 1] ?? 0;
      for (let item = neighbours.starts[record] ?? 0; item < last; item++) insert(neighbours.items[item] ?? 0);
    }
    starts[record - from + 1] = end;
  }
  return { starts, right: partners.subarray(0, end), pairsByRule };
}

const RECORDS_SAMPLED = 1000;

/** About how many pairs there are, from evenly spaced records. The sizes of the blocks do not tell, as rules overlap. */
export function estimatePairs(blocks: Blocks, count: number): number {
  const stride = Math.ceil(count / RECORDS_SAMPLED);
  let pairs = 0;
  for (let from = 0; from < count; from += stride)
    pairs += collectPairs({ ...blocks, from, to: from + 1 }).right.length;
  return pairs * stride;
}
