import { addTo } from "@/algorithms/lists";

/** A claim that one name is short for another. Names are numbered across both columns. */
export interface Claim {
  readonly short: number;
  readonly long: number;
  readonly bits: number;
}

const ROUNDS = 8;

/**
 * The probability of each claim, given its rivals, by belief propagation. A name is short for one other at most.
 * `sharing`, from 0 to 1, is how readily a name that has one abbreviation takes another.
 */
export function settleRivals(claims: readonly Claim[], nameCount: number, sharing: number): Float64Array {
  const odds = Float64Array.from(claims, ({ bits }) => 2 ** bits);
  const room = new Float64Array(claims.length).fill(1);
  const demand = new Float64Array(claims.length);
  const beliefs = new Float64Array(claims.length);
  for (let round = 0; round < ROUNDS; round++) {
    const [ofShort, ofLong] = [new Float64Array(nameCount), new Float64Array(nameCount)];
    const strength = (at: number): number => (odds[at] ?? 0) * (room[at] ?? 0);
    claims.forEach(({ short }, at) => void addTo(ofShort, short, strength(at)));
    claims.forEach(({ short, long }, at) => {
      const all = ofShort[short] ?? 0;
      beliefs[at] = strength(at) / (1 + all);
      demand[at] = (odds[at] ?? 0) / (1 + Math.max(0, all - strength(at)));
      addTo(ofLong, long, demand[at] ?? 0);
    });
    claims.forEach(({ long }, at) => {
      const others = Math.max(0, (ofLong[long] ?? 0) - (demand[at] ?? 0));
      room[at] = (1 + sharing * others) / (1 + others);
    });
  }
  return beliefs;
}

/** Among names with a convincing abbreviation, the share that have a second, as a rate that small tables do not push to 0. */
export function estimateSharing(claims: readonly Claim[], nameCount: number): number {
  const beliefs = settleRivals(claims, nameCount, 1);
  const convincing = claims.filter((_, at) => (beliefs[at] ?? 0) > 0.97);
  const taken = new Set(convincing.map(({ long }) => long)).size;
  return Math.min(1, (2 * (convincing.length - taken) + 4) / (taken + 4));
}
