import type { Pairs, Records } from "../records/records";

/** A pair less likely than this is no rival to any other. */
export const HOPELESS = -12;
const CERTAIN = 200;
const ROUNDS = 8;
const NO_SEAT = -1;

/**
 * The log odds of each pair once it is known that a record has at most one partner in a duplicate-free source, so that
 * its pairs there compete for one seat. This is belief propagation for weighted matchings (Bayati, Shah and Sharma).
 */
export function amongRivals(records: Records, { left, right }: Pairs, bits: Float32Array): Float32Array {
  const { sources, sourceOf, twins } = records;
  if (!sources.some((source) => source.distinct)) return bits;
  const seatIds = new Map<number, number>();
  function seatOf(record: number, partner: number): number {
    const source = sourceOf[partner] ?? 0;
    if (!sources[source]?.distinct || source === sourceOf[record] || twins?.[partner]) return NO_SEAT;
    const key = record * sources.length + source;
    const seat = seatIds.get(key) ?? seatIds.size;
    if (seat === seatIds.size) seatIds.set(key, seat);
    return seat;
  }

  const live: number[] = [];
  for (let pair = 0; pair < bits.length; pair++) if ((bits[pair] ?? 0) > HOPELESS) live.push(pair);
  // A claim is one end of a pair; `claim ^ 1` is the other end.
  const seats = new Int32Array(2 * live.length);
  const odds = new Float64Array(live.length);
  for (const [index, pair] of live.entries()) {
    seats[2 * index] = seatOf(left[pair] ?? 0, right[pair] ?? 0);
    seats[2 * index + 1] = seatOf(right[pair] ?? 0, left[pair] ?? 0);
    odds[index] = 2 ** Math.min(bits[pair] ?? 0, CERTAIN);
  }
  const claims = new Float64Array(seats.length);
  const pressure = new Float64Array(seats.length).fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    for (let claim = 0; claim < claims.length; claim++) {
      const strength = (odds[claim >> 1] ?? 0) / (pressure[claim ^ 1] ?? 1);
      claims[claim] = round === 0 ? strength : Math.sqrt(strength * (claims[claim] ?? 0));
    }
    measurePressure(seats, seatIds.size, claims, pressure);
  }
  const contested = bits.slice();
  for (const [index, pair] of live.entries()) {
    contested[pair] = Math.log2((odds[index] ?? 0) / (pressure[2 * index] ?? 1) / (pressure[2 * index + 1] ?? 1));
  }
  return contested;
}

/** One plus the other claims on each claim's seat. The strongest is summed apart, or it would round the rest away. */
function measurePressure(seats: Int32Array, count: number, claims: Float64Array, into: Float64Array): void {
  const strongest = new Float64Array(count);
  const rest = new Float64Array(count);
  for (let claim = 0; claim < claims.length; claim++) {
    const seat = seats[claim] ?? NO_SEAT;
    if (seat === NO_SEAT) continue;
    rest[seat] = (rest[seat] ?? 0) + Math.min(claims[claim] ?? 0, strongest[seat] ?? 0);
    strongest[seat] = Math.max(claims[claim] ?? 0, strongest[seat] ?? 0);
  }
  for (let claim = 0; claim < claims.length; claim++) {
    const seat = seats[claim] ?? NO_SEAT;
    if (seat !== NO_SEAT) into[claim] = 1 + (rest[seat] ?? 0) + ((strongest[seat] ?? 0) - (claims[claim] ?? 0));
  }
}
