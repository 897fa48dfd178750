import type { Feature } from "@/algorithms/extra-trees";
import { Gaussian } from "@/algorithms/gaussian";
import type { Encoding } from "./encoding";
import type { Frame } from "./frame";

/** The work of a fit grows with the square of this. Columns beyond it are left to the trees. */
const MOST_DIMENSIONS = 120;
const MOST_INDICATORS = 16;
const MOST_ROWS = 6000;

/** Where a column lies in a row of the model: one standardised number, or an indicator for each common level. */
interface Place {
  readonly start: number;
  readonly width: number;
  readonly centre: number;
  readonly spread: number;
}

/** A frame as the learners of one column see it. */
export interface Evidence {
  /** The other columns, with empty numbers filled by regression, and standardised. */
  readonly features: readonly Feature[];
  /** The regression's own guess, row after row: the number, or a score for each level. */
  readonly linear: Float64Array;
  readonly size: number;
}

/** How many numbers a guess at this column has. */
export function outputsOf({ levels }: Encoding): number {
  return levels ? levels.length + 1 : 1;
}

/** The first link of the chain: every column regressed on all the others at once. */
export class Regression {
  private readonly places: Place[] = [];
  private readonly dimensions: number;
  private readonly model: Gaussian;

  constructor(
    private readonly encodings: readonly Encoding[],
    frame: Frame,
    rows: Int32Array,
  ) {
    const used = rows.subarray(0, MOST_ROWS);
    let start = 0;
    for (const [index, { levels }] of encodings.entries()) {
      const wanted = levels ? Math.min(levels.length, MOST_INDICATORS) : 1;
      const width = start + wanted <= MOST_DIMENSIONS ? wanted : 0;
      this.places.push({ start, width, ...momentsOf(frame.columns[index] as Float64Array, rows) });
      start += width;
    }
    this.dimensions = start;
    const matrix = new Float64Array(used.length * start);
    for (const [at, row] of used.entries()) this.encode(frame, row, -1, matrix.subarray(at * start));
    this.model = new Gaussian(matrix, start);
  }

  /** What each row says of the column `target`, whose own cells are hidden. */
  evidence(frame: Frame, target: number): Evidence {
    const outputs = outputsOf(this.encodings[target] as Encoding);
    const linear = new Float64Array(frame.size * outputs);
    const features = this.encodings.map(({ levels }) => ({
      values: new Float64Array(frame.size),
      isCategory: levels !== null,
    }));
    const completed = new Float64Array(this.dimensions);
    for (let row = 0; row < frame.size; row++) {
      this.encode(frame, row, target, completed);
      this.model.complete(completed);
      for (let index = 0; index < features.length; index++) {
        const { start, width, centre, spread } = this.places[index] as Place;
        const { values, isCategory } = features[index] as Feature;
        const cell = frame.columns[index]?.[row] ?? 0;
        const guess = width > 0 ? (completed[start] ?? 0) : 0;
        if (index === target && isCategory) linear.set(completed.subarray(start, start + width), row * outputs);
        else if (index === target) linear[row] = centre + spread * guess;
        else if (isCategory) values[row] = Number.isNaN(cell) ? -1 : cell;
        else values[row] = Number.isNaN(cell) ? guess : (cell - centre) / spread;
      }
    }
    return { features: features.toSpliced(target, 1), linear, size: frame.size };
  }

  private encode({ columns }: Frame, row: number, hidden: number, into: Float64Array): void {
    for (let index = 0; index < this.places.length; index++) {
      const { start, width, centre, spread } = this.places[index] as Place;
      const cell = index === hidden ? Number.NaN : (columns[index]?.[row] ?? 0);
      if (width === 0) continue;
      if (!this.encodings[index]?.levels) into[start] = (cell - centre) / spread;
      else
        for (let level = 0; level < width; level++)
          into[start + level] = Number.isNaN(cell) ? cell : Number(cell === level);
    }
  }
}

function momentsOf(values: Float64Array, rows: Int32Array): { centre: number; spread: number } {
  const known = Float64Array.from(rows, (row) => values[row] ?? 0).filter((value) => !Number.isNaN(value));
  const mean = (of: (value: number) => number): number =>
    known.reduce((sum, value) => sum + of(value), 0) / Math.max(1, known.length);
  const centre = mean((value) => value);
  return { centre, spread: Math.sqrt(mean((value) => (value - centre) ** 2)) || 1 };
}
