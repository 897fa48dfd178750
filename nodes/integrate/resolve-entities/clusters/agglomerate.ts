import { strongestFirst } from "@/algorithms/strongest-first";
import type { Records } from "../records/records";
import type { Contradiction } from "../report";
import { LOUDEST, linkage, typicalPair } from "./linkage";
import type { Links } from "./links";
import { Partition } from "./partition";

/** "Always" or "never", for two records. */
export type Verdict = { readonly a: number; readonly b: number; readonly match: boolean };

/** Two groups of records that were, or could be, merged: a member of each, their log odds, and the pairs across them. */
export type Seam = { readonly a: number; readonly b: number; readonly bits: number; readonly pairs: number };

export interface Clustering {
  readonly partition: Partition;
  /** The merges that were not beyond doubt. */
  readonly seams: readonly Seam[];
  readonly contradictions: readonly { readonly verdict: Verdict; readonly against: Contradiction["against"] }[];
}

/** Links above this form the cores of entities, which is what an "always" joins. */
const CONFIDENT = 6;
const BEYOND_DOUBT = LOUDEST - 1;

/**
 * Average-link clustering under constraints. Links are taken from the strongest down, and one merges two clusters only
 * if these agree on the whole, so a single bad pair cannot fuse two entities.
 */
export function agglomerate(
  records: Pick<Records, "count" | "sources" | "sourceOf">,
  links: Links,
  verdicts: readonly Verdict[],
  threshold: number,
): Clustering {
  // `bound` has every "always" from the start, so that no merge can rule one out. `grown` gets them once cores have formed.
  const bound = new Partition(records);
  const { honoured, contradictions } = impose(bound, verdicts);
  const grown = honoured.length > 0 ? new Partition(records) : bound;
  const seams: Seam[] = [];
  const refused: number[] = [];
  const refusedAtSize = new Map<number, number>();

  function consider(pair: number): void {
    const x = links.left[pair] ?? 0;
    const y = links.right[pair] ?? 0;
    const a = grown.find(x);
    const b = grown.find(y);
    if (a === b || !bound.mayJoin(x, y)) return;
    const size = grown.size(a) + grown.size(b);
    const key = Math.min(a, b) * records.count + Math.max(a, b);
    if (size > 2 && refusedAtSize.get(key) === size) return;
    const bits = size === 2 ? (links.bits[pair] ?? 0) : linkage(grown, links, a, b);
    if (bits <= threshold) {
      refusedAtSize.set(key, size);
      refused.push(pair);
    } else {
      if (bits < BEYOND_DOUBT && bound.find(x) !== bound.find(y))
        seams.push({
          ...(size === 2 ? { a, b } : typicalPair(grown, links, a, b, bits)),
          bits,
          pairs: grown.size(a) * grown.size(b),
        });
      grown.join(x, y);
      if (bound !== grown) bound.join(x, y);
    }
  }

  const order = strongestFirst(links.bits, threshold);
  const doubtful = order.findIndex((pair) => (links.bits[pair] ?? 0) < CONFIDENT);
  const cores = doubtful < 0 ? order.length : doubtful;
  order.subarray(0, cores).forEach(consider);
  for (const { a, b } of honoured) grown.join(a, b);
  order.subarray(cores).forEach(consider);
  // Clusters that have grown since they were refused may agree now.
  refused.splice(0).forEach(consider);
  return { partition: bound, seams, contradictions };
}

/** "Never" wins a contradiction, since keeping records apart loses nothing. */
function impose(
  partition: Partition,
  verdicts: readonly Verdict[],
): { honoured: Verdict[] } & Pick<Clustering, "contradictions"> {
  for (const { a, b, match } of verdicts) if (!match) partition.keepApart(a, b);
  const honoured: Verdict[] = [];
  const contradictions: Clustering["contradictions"][number][] = [];
  for (const verdict of verdicts.filter(({ match }) => match)) {
    const { a, b } = verdict;
    if (partition.mayJoin(a, b)) {
      partition.join(a, b);
      honoured.push(verdict);
    } else
      contradictions.push({
        verdict,
        against: partition.areApart(partition.find(a), partition.find(b)) ? "never" : "duplicate-free",
      });
  }
  return { honoured, contradictions };
}
