import { addTo } from "@/algorithms/lists";
import { cut, type Distances, type Merge } from "./dendrogram";

export interface Range {
  readonly fewest: number;
  readonly most: number;
}

/** How many numbers of clusters are tried before the search narrows. */
const TRIALS = 10;

/** Rousseeuw's mean silhouette, for distances of at most 1. With one cluster, the next is taken to be 1 away. */
export function silhouette({ size, cells }: Distances, labels: Int32Array, clusters: number): number {
  const members = new Int32Array(clusters);
  for (const label of labels) addTo(members, label, 1);
  const sums = new Float64Array(clusters);
  let total = 0;
  for (let point = 0; point < size; point++) {
    const own = labels[point] ?? 0;
    if (members[own] === 1) continue;
    sums.fill(0);
    for (let other = 0; other < size; other++) addTo(sums, labels[other] ?? 0, cells[point * size + other] ?? 0);
    const within = (sums[own] ?? 0) / ((members[own] ?? 0) - 1);
    let next = 1;
    for (let label = 0; label < clusters; label++) {
      if (label !== own) next = Math.min(next, (sums[label] ?? 0) / (members[label] ?? 1));
    }
    total += (next - within) / (Math.max(next, within) || 1);
  }
  return total / size;
}

/** The number of clusters with the best silhouette, on a geometric grid that narrows around the best so far. */
export function bestNumber(distances: Distances, merges: readonly Merge[], { fewest, most }: Range): number {
  if (fewest === most) return most;
  const scores = new Map<number, number>();
  const scoreOf = (clusters: number): number => {
    if (!scores.has(clusters)) scores.set(clusters, silhouette(distances, cut(merges, clusters), clusters));
    return scores.get(clusters) ?? 0;
  };
  for (let [low, high] = [fewest, most]; ; ) {
    const isLast = high - low <= TRIALS;
    const grid = Array.from({ length: TRIALS + 1 }, (_, step) =>
      isLast ? Math.min(high, low + step) : Math.round(low * (high / low) ** (step / TRIALS)),
    );
    const tried = [...new Set(grid)];
    const best = tried.reduce((a, b) => (scoreOf(b) >= scoreOf(a) ? b : a));
    if (isLast) return best;
    [low, high] = [tried[tried.indexOf(best) - 1] ?? best, tried[tried.indexOf(best) + 1] ?? best];
  }
}
