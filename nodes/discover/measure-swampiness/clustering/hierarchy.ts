import { agglomerate, cut, type Distances, type Linkage } from "./dendrogram";
import { bestNumber, type Range } from "./silhouette";
import { Postings, placeOfLargest, type Vector } from "./vectors";

export interface Method {
  readonly linkage: Linkage;
  /** Clusters that are further apart than this are unrelated: only the user's range can have them merged. */
  readonly ceiling: number;
  /** From 0 to 1, given the vectors' dot product. */
  similarity(product: number, a: Vector, b: Vector): number;
}

/** How many points are clustered at once. Time and memory grow with its square. */
const SAMPLE = 2500;

/**
 * Each point's cluster, numbered from 0. The first points are clustered hierarchically, and cut where the silhouette is
 * best. Each of the others joins its nearest neighbour among them, if that is near enough, or else waits for the next
 * round. So the points should come in no telling order.
 */
export function clusterHierarchically(
  points: readonly Vector[],
  method: Method,
  { fewest, most }: Range,
  sampleSize = SAMPLE,
): Int32Array {
  const labels = new Int32Array(points.length);
  let waiting = points.map((vector, place) => ({ vector, place }));
  for (let made = 0; waiting.length > 0; ) {
    const sample = waiting.slice(0, sampleSize);
    const vectors = sample.map(({ vector }) => vector);
    const similarities = comparer(vectors, method);
    const round = cutSample(distancesOf(vectors, similarities), method, { fewest: fewest - made, most: most - made });
    const labelAt = (index: number): number => made + (round.labels[index] ?? 0);
    for (const [index, { place }] of sample.entries()) labels[place] = labelAt(index);

    const isFull = made + round.clusters === most;
    waiting = waiting.slice(sampleSize).filter(({ vector, place }) => {
      const likeness = similarities(vector);
      const nearest = placeOfLargest(likeness);
      labels[place] = labelAt(nearest);
      return !isFull && 1 - (likeness[nearest] ?? 0) > round.reach;
    });
    made += round.clusters;
  }
  return labels;
}

function comparer(sample: readonly Vector[], { similarity }: Method): (point: Vector) => Float32Array {
  const postings = new Postings(sample);
  return (point) => {
    const products = postings.products(point);
    for (let index = 0; index < products.length; index++) {
      const product = products[index] ?? 0;
      if (product > 0) products[index] = similarity(product, point, sample[index] ?? point);
    }
    return products;
  };
}

function distancesOf(sample: readonly Vector[], similarities: (point: Vector) => Float32Array): Distances {
  const size = sample.length;
  const cells = new Float32Array(size * size);
  for (const [row, point] of sample.entries()) {
    const likeness = similarities(point);
    // Mirrored, since rounding could make the two halves differ, and the chain of neighbours would then not end.
    for (let column = 0; column < row; column++) {
      const distance = Math.max(0, 1 - (likeness[column] ?? 0));
      cells[row * size + column] = distance;
      cells[column * size + row] = distance;
    }
  }
  return { size, cells };
}

function cutSample(
  distances: Distances,
  { linkage, ceiling }: Method,
  { fewest, most }: Range,
): { labels: Int32Array; clusters: number; reach: number } {
  const { size } = distances;
  const merges = agglomerate(distances, linkage);
  const unrelated = 1 + merges.filter(({ height }) => height > ceiling).length;
  const highest = Math.min(most, size);
  const clusters = bestNumber(distances, merges, {
    fewest: Math.min(highest, Math.max(fewest, unrelated)),
    most: highest,
  });
  const reach = Math.min(ceiling, merges[size - clusters - 1]?.height ?? 0);
  return { labels: cut(merges, clusters), clusters, reach };
}
