import { groupBy } from "./lists";

/** Links are sorted by counting, in this many steps up to the strength past which their order is of no account. */
const STEPS = 4096;
const CERTAIN = 32;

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
