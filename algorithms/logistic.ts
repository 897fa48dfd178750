import { solve } from "./cholesky";
import { addTo } from "./lists";
import { probabilityOf } from "./odds";

export interface Example {
  readonly features: Float64Array;
  /** Log odds in bits that the example has before the features are weighed. */
  readonly offset: number;
  /** The chance that it is a match, and how many examples it counts as. */
  readonly target: number;
  readonly weight: number;
}

const MOST_STEPS = 30;

/** Logistic regression in bits, by Newton's method. Each slope has a normal prior around zero, with the given spread. */
export function fitLogistic(examples: readonly Example[], spreads: readonly number[]): Float64Array {
  const size = spreads.length;
  let slopes: Float64Array = new Float64Array(size);
  let loss = lossAt(slopes, examples, spreads);
  for (let turn = 0; turn < MOST_STEPS; turn++) {
    const gradient = slopes.map((slope, index) => slope / (spreads[index] ?? 1) ** 2);
    const curvature = new Float64Array(size * size);
    for (const [index, spread] of spreads.entries()) curvature[index * size + index] = 1 / spread ** 2;
    for (const example of examples) {
      const { features, target, weight } = example;
      const chance = probabilityOf(bitsAt(slopes, example));
      for (let row = 0; row < size; row++) {
        const feature = weight * Math.LN2 * (features[row] ?? 0);
        addTo(gradient, row, (chance - target) * feature);
        const bend = chance * (1 - chance) * Math.LN2 * feature;
        for (let column = 0; column <= row && bend !== 0; column++)
          addTo(curvature, row * size + column, bend * (features[column] ?? 0));
      }
    }
    const step = solve(curvature, gradient);
    const before = loss;
    for (let length = 1; length > 1e-3 && loss === before; length /= 2) {
      const moved = slopes.map((slope, index) => slope - length * (step[index] ?? 0));
      const movedLoss = lossAt(moved, examples, spreads);
      if (movedLoss < loss) [slopes, loss] = [moved, movedLoss];
    }
    if (before - loss < 1e-4 * before) break;
  }
  return slopes;
}

export function bitsAt(slopes: Float64Array, { features, offset }: Example): number {
  let bits = offset;
  for (let index = 0; index < slopes.length; index++) bits += (slopes[index] ?? 0) * (features[index] ?? 0);
  return bits;
}

/** The negative log posterior, which `fitLogistic` makes least. */
export function lossAt(slopes: Float64Array, examples: readonly Example[], spreads: readonly number[]): number {
  let loss = slopes.reduce((sum, slope, index) => sum + (slope / (spreads[index] ?? 1)) ** 2 / 2, 0);
  for (const example of examples) {
    const logit = bitsAt(slopes, example) * Math.LN2;
    loss += example.weight * (Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - example.target * logit);
  }
  return loss;
}
