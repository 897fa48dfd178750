import { NONE } from "../blocking/chains";
import type { Compared } from "../compare/comparer";
import type { Pairs } from "../records/records";

/** Sorted pairs. Those whose left record is `from + n` lie from `starts[n]` to `starts[n + 1]`. */
export interface PairList extends Pairs {
  readonly from: number;
  readonly starts: Int32Array;
}

/** The place of a pair in a list, or `NONE`. */
export function findPair({ from, starts, right }: PairList, a: number, b: number): number {
  const wanted = Math.max(a, b);
  let low = starts[Math.min(a, b) - from] ?? 0;
  let high = starts[Math.min(a, b) - from + 1] ?? 0;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const other = right[middle] ?? 0;
    if (other === wanted) return middle;
    if (other < wanted) low = middle + 1;
    else high = middle;
  }
  return NONE;
}

/** The `starts` of sorted pairs among so many records. */
export function startsOf(left: Int32Array, count: number): Int32Array {
  const starts = new Int32Array(count + 1);
  for (let record = 0, pair = 0; record < count; record++) {
    while (pair < left.length && left[pair] === record) pair++;
    starts[record + 1] = pair;
  }
  return starts;
}

/** The pairs at some places. */
export function pairsAt({ left, right, levels, features }: Compared, places: Int32Array): Compared {
  function rowsOf(table: Uint8Array): Uint8Array {
    const width = table.length / Math.max(1, left.length);
    const rows = new Uint8Array(places.length * width);
    for (let row = 0, cell = 0; row < places.length; row++) {
      const start = (places[row] ?? 0) * width;
      for (let column = 0; column < width; column++) rows[cell++] = table[start + column] ?? 0;
    }
    return rows;
  }
  return {
    left: places.map((pair) => left[pair] ?? 0),
    right: places.map((pair) => right[pair] ?? 0),
    levels: rowsOf(levels),
    features: features && rowsOf(features),
  };
}

/** The places below `length` that pass a test. */
export function placesWhere(length: number, test: (place: number) => boolean): Int32Array {
  const places = new Int32Array(length);
  let size = 0;
  for (let place = 0; place < length; place++) if (test(place)) places[size++] = place;
  return places.slice(0, size);
}

/** One array of each part, one after another. */
export function concatenated<Part, Values extends Uint8Array | Int32Array | Float32Array>(
  Type: new (length: number) => NoInfer<Values>,
  all: readonly Part[],
  arrayOf: (part: Part) => Values,
): Values {
  const parts = all.map(arrayOf);
  const whole = new Type(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}

/** Some pairs after others. */
export function allOf(parts: readonly Compared[]): Compared {
  const features = parts.flatMap((part) => part.features ?? []);
  return {
    left: concatenated(Int32Array, parts, ({ left }) => left),
    right: concatenated(Int32Array, parts, ({ right }) => right),
    levels: concatenated(Uint8Array, parts, ({ levels }) => levels),
    features: features.length > 0 ? concatenated(Uint8Array, features, (rows) => rows) : undefined,
  };
}
