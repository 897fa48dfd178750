import { clamp } from "@/algorithms/odds";
import type { Links } from "./links";
import type { Partition } from "./partition";

/** How many members speak for a cluster, so that comparing two costs the same however large they are. */
const MOST_CONSULTED = 6;
/** No one pair counts for more than this many bits, for or against, when two clusters are compared. */
export const LOUDEST = 12;
/** Where the mean over their pairs is within this many bits of even, two clusters also have a say as wholes. */
const IN_DOUBT = 10;
const AS_WHOLES = 0.5;
/** A stray record more likely belongs to a large entity; two large clusters would have met sooner, were they one. */
const BY_SIZE = 0.5;
const WELL_ATTESTED = 8;

/** Some members of a cluster, evenly spread. */
function delegates(partition: Partition, cluster: number): number[] {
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
  if (Math.abs(mean) < IN_DOUBT && these.length * those.length > 1)
    mean += AS_WHOLES * (links.bitsAsWholes(these, those) - mean);
  const [smaller, larger] = [
    Math.min(partition.size(a), partition.size(b)),
    Math.max(partition.size(a), partition.size(b)),
  ];
  return mean + BY_SIZE * Math.log2(larger / smaller ** 2) + links.ofGroups * attestation(partition, a, b);
}

/** From 0 where either cluster is a lone record, which may be anyone's stray, to 1 where both have many. */
export function attestation(partition: Partition, a: number, b: number): number {
  return Math.min(1, Math.log(Math.min(partition.size(a), partition.size(b))) / Math.log(WELL_ATTESTED));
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
