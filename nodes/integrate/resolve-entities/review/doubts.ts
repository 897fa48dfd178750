import { bitsOf, probabilityOf } from "@/algorithms/odds";
import { strongestFirst } from "@/algorithms/strongest-first";
import type { Clustering, Seam } from "../clusters/agglomerate";
import { linkage, typicalPair } from "../clusters/linkage";
import { type Links, NEAR_MISS } from "../clusters/links";
import { type Answer, OVERCONFIDENCE } from "../matchers/correction";

/** A place where the entities may be wrong: a merge that was made, or one that was not. */
export interface Doubt extends Seam {
  readonly merged: boolean;
}

const MOST_NEAR_MISSES = 6000;
/** A doubt is worth a question within this many bits of even. The first round keeps to chances from 1% to 99%. */
const REAL_DOUBT = 10;
const PLAIN_DOUBT = bitsOf(0.99);

export function findDoubts({ partition, seams }: Clustering, links: Links, threshold: number): Doubt[] {
  const apart = new Float32Array(links.bits.length).fill(Number.NEGATIVE_INFINITY);
  for (let pair = 0; pair < apart.length; pair++) {
    const bits = links.bits[pair] ?? 0;
    if (
      bits > threshold - NEAR_MISS &&
      partition.find(links.left[pair] ?? 0) !== partition.find(links.right[pair] ?? 0)
    )
      apart[pair] = bits;
  }
  const misses = new Map<number, Doubt>();
  for (const pair of strongestFirst(apart, threshold - NEAR_MISS)) {
    const a = partition.find(links.left[pair] ?? 0);
    const b = partition.find(links.right[pair] ?? 0);
    const key = Math.min(a, b) * partition.clusterOf.length + Math.max(a, b);
    if (misses.has(key) || !partition.mayJoin(a, b)) continue;
    const bits = linkage(partition, links, a, b);
    misses.set(key, {
      ...typicalPair(partition, links, a, b, bits),
      bits,
      pairs: partition.size(a) * partition.size(b),
      merged: false,
    });
    if (misses.size === MOST_NEAR_MISSES) break;
  }
  return [...seams.map((seam) => ({ ...seam, merged: true })), ...misses.values()];
}

/**
 * The doubts whose answers should put the most pairs right. No two concern the same entity, since one answer could settle the other.
 */
export function* mostInformative(
  { partition, links, answers }: Clustering & { readonly links: Links; readonly answers: readonly Answer[] },
  doubts: readonly Doubt[],
): Generator<Doubt> {
  const risk = ({ bits }: Doubt): number => probabilityOf(-Math.abs(bits) / OVERCONFIDENCE);
  const worth = (doubt: Doubt): number => risk(doubt) * doubt.pairs;
  const ranked = doubts.filter(({ bits }) => Math.abs(bits) < REAL_DOUBT).sort((a, b) => worth(b) - worth(a));
  const touched = new Set<number>();
  for (const doubt of ranked) {
    const entities = [partition.find(doubt.a), partition.find(doubt.b)];
    if (entities.some((entity) => touched.has(entity))) continue;
    if (answers.length === 0 && Math.abs(links.bitsBetween(doubt.a, doubt.b)) >= PLAIN_DOUBT) continue;
    for (const entity of entities) touched.add(entity);
    yield doubt;
  }
}
