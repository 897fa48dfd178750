import { groupBy } from "../lists";
import { clamp } from "../odds";
import type { Records } from "../records/records";
import type { Contradiction } from "../report";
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

const MOST_CONSULTED = 6;
/** No one pair counts for more than this many bits, for or against, when two clusters are compared. */
const LOUDEST = 12;
/** Links above this form the cores of entities, which is what an "always" joins. */
const CONFIDENT = 6;

/** The say that two clusters have as wholes, beside the mean over their pairs. */
const WHOLE = 0.5;
/** A stray record more likely belongs to a large entity; two large clusters would have met sooner, were they one. */
const BY_SIZE = 0.5;
/** Links are sorted by counting, in this many steps up to the strength past which their order is of no account. */
const STEPS = 4096;
const CERTAIN = 32;
const BEYOND_DOUBT = LOUDEST - 1;

/** The places of the pairs above a threshold, strongest first; equals stay in order. */
export function strongestFirst(bits: Float32Array, threshold: number, certain = CERTAIN): Int32Array {
  const steps = new Int32Array(bits.length);
  const scale = (STEPS - 1) / (certain - threshold);
  for (let pair = 0; pair < bits.length; pair++) {
    const strength = bits[pair] ?? 0;
    steps[pair] = strength > threshold ? Math.max(0, certain - strength) * scale : -1;
  }
  return groupBy(steps, STEPS).items;
}

/** Some members of a cluster, evenly spread. */
export function delegates(partition: Partition, cluster: number): number[] {
  const members = partition.members(cluster);
  if (members.length <= MOST_CONSULTED) return members;
  return Array.from(
    { length: MOST_CONSULTED },
    (_, index) => members[Math.floor((index * members.length) / MOST_CONSULTED)] ?? cluster,
  );
}

/** The log odds that two clusters are one entity: the mean over pairs across them. */
export function linkage(partition: Partition, links: Links, a: number, b: number): number {
  const these = delegates(partition, a);
  const those = delegates(partition, b);
  let sum = 0;
  for (const x of these) for (const y of those) sum += clamp(links.bitsBetween(x, y), -LOUDEST, LOUDEST);
  let mean = sum / (these.length * those.length);
  if (Math.abs(mean) < LOUDEST - 2 && these.length * those.length > 1)
    mean += WHOLE * (links.bitsAsWholes(these, those) - mean);
  const [smaller, larger] = [
    Math.min(partition.size(a), partition.size(b)),
    Math.max(partition.size(a), partition.size(b)),
  ];
  return mean + BY_SIZE * Math.log2(larger / smaller ** 2);
}

/** The two members whose own log odds are nearest to their clusters', so that an answer about them speaks for both. */
export function typicalPair(
  partition: Partition,
  links: Links,
  a: number,
  b: number,
  bits: number,
): { a: number; b: number } {
  let best = { a, b };
  let least = Number.POSITIVE_INFINITY;
  for (const x of delegates(partition, a)) {
    for (const y of delegates(partition, b)) {
      const gap = Math.abs(links.bitsBetween(x, y) - bits);
      if (gap < least) [best, least] = [{ a: x, b: y }, gap];
    }
  }
  return best;
}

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
