import { sumOf } from "@/algorithms/sums";

// The frequency-drop score of Jung and Whitaker.

/** How many folders are a cluster's head: those before the largest drop in its counts, or the last such drop. */
export function headLength(descending: readonly number[]): number {
  let [head, largest] = [1, 0];
  for (let folders = 1; folders < descending.length; folders++) {
    const fall = (descending[folders - 1] ?? 0) - (descending[folders] ?? 0);
    if (fall >= largest) [head, largest] = [folders, fall];
  }
  return head;
}

/** From 0 to 1: how well a cluster is kept together, given how many of its files each folder holds. */
export function frequencyDrop(counts: readonly number[]): number {
  const descending = counts.toSorted((a, b) => b - a);
  const head = headLength(descending);
  const spread = counts.length <= 2 ? 0 : Math.log(head) / Math.log(counts.length - 1);
  return ((1 - spread) ** 2 * sumOf(descending.slice(0, head))) / sumOf(counts);
}

/** The mean over clusters, weighted by their sizes. */
export function cleanliness(clusters: readonly (readonly number[])[]): number | null {
  if (clusters.length === 0) return null;
  return sumOf(clusters.map((counts) => frequencyDrop(counts) * sumOf(counts))) / sumOf(clusters.map(sumOf));
}
