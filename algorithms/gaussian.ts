import { invert, solve } from "./cholesky";
import { addTo } from "./lists";

const ROUNDS = 5;
/** Added to each variance, as this many rows' worth: it keeps columns that repeat each other solvable. */
const RIDGE = 0.5;

/**
 * A normal distribution over standardised rows with gaps, which are NaN. Its conditional mean is the linear regression
 * of every gap on whatever else the row has, so one model serves all columns and all patterns of gaps.
 */
export class Gaussian {
  private readonly mean: Float64Array;
  private precision: Float64Array;

  /** Fits by expectation maximisation. `rows` holds `size` numbers a row. */
  constructor(
    rows: Float64Array,
    private readonly size: number,
  ) {
    const count = Math.max(1, rows.length / size);
    this.mean = new Float64Array(size);
    this.precision = new Float64Array(size * size).map((_, index) => Number(index % (size + 1) === 0));
    for (let round = 0; round < ROUNDS; round++) {
      const [sums, products] = [new Float64Array(size), new Float64Array(size * size)];
      for (let start = 0; start < rows.length; start += size)
        this.tally(rows.slice(start, start + size), sums, products);
      this.mean.set(sums.map((sum) => sum / count));
      const covariance = products.map((product, index) => {
        const [a, b] = [Math.floor(index / size), index % size];
        return (product + (a === b ? RIDGE : 0)) / count - (this.mean[a] ?? 0) * (this.mean[b] ?? 0);
      });
      this.precision = invert(covariance, size);
    }
  }

  /** Fills a row's gaps, in place. */
  complete(row: Float64Array): void {
    const gaps = gapsOf(row);
    const pulls = Float64Array.from(gaps, (gap) => {
      let pull = 0;
      for (let other = 0, at = gap * this.size; other < this.size; other++, at++) {
        const deviation = (row[other] ?? 0) - (this.mean[other] ?? 0);
        if (!Number.isNaN(deviation)) pull -= (this.precision[at] ?? 0) * deviation;
      }
      return pull;
    });
    const shifts = solve(this.among(gaps), pulls);
    for (const [index, gap] of gaps.entries()) row[gap] = (this.mean[gap] ?? 0) + (shifts[index] ?? 0);
  }

  /** Adds a row's expected values and products, of which only the lower triangle is kept. */
  private tally(row: Float64Array, sums: Float64Array, products: Float64Array): void {
    const { size } = this;
    const gaps = gapsOf(row);
    this.complete(row);
    const filled: number[] = [];
    for (let a = 0; a < size; a++) {
      const value = row[a] ?? 0;
      if (value === 0) continue;
      filled.push(a);
      addTo(sums, a, value);
      for (const b of filled) addTo(products, a * size + b, value * (row[b] ?? 0));
    }
    const doubt = invert(this.among(gaps), gaps.length);
    for (const [i, a] of gaps.entries()) {
      for (let j = 0; j <= i; j++) addTo(products, a * size + (gaps[j] ?? 0), doubt[i * gaps.length + j] ?? 0);
    }
  }

  private among(gaps: readonly number[]): Float64Array {
    const block = new Float64Array(gaps.length ** 2);
    let at = 0;
    for (const a of gaps) for (const b of gaps) block[at++] = this.precision[a * this.size + b] ?? 0;
    return block;
  }
}

function gapsOf(row: Float64Array): number[] {
  const gaps: number[] = [];
  for (let index = 0; index < row.length; index++) if (Number.isNaN(row[index])) gaps.push(index);
  return gaps;
}
