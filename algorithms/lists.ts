import { shared } from "./shared-arrays";

/** Many lists in two arrays: list `n` lies in `items` from `starts[n]` to `starts[n + 1]`. */
export interface Lists {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

/** For each of `count` groups, the positions in `groupOf` that name it, in order. Negative entries are in none. */
export function groupBy(groupOf: Int32Array, count: number): Lists {
  const starts = shared(Int32Array, count + 1);
  for (let position = 0; position < groupOf.length; position++) {
    const group = groupOf[position] ?? -1;
    if (group >= 0) starts[group] = (starts[group] ?? 0) + 1;
  }
  for (let group = 1; group <= count; group++) starts[group] = (starts[group] ?? 0) + (starts[group - 1] ?? 0);
  const items = shared(Int32Array, starts[count] ?? 0);
  for (let position = groupOf.length - 1; position >= 0; position--) {
    const group = groupOf[position] ?? -1;
    if (group < 0) continue;
    const place = (starts[group] ?? 0) - 1;
    starts[group] = place;
    items[place] = position;
  }
  return { starts, items };
}

export function listAt({ starts, items }: Lists, index: number): Int32Array {
  return items.subarray(starts[index], starts[index + 1]);
}

/** Adds to an element of a typed array. */
export function addTo(array: Float64Array | Float32Array | Int32Array, index: number, amount: number): void {
  array[index] = (array[index] ?? 0) + amount;
}
