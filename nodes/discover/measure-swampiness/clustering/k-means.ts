import { groupBy, listAt } from "@/algorithms/lists";
import { heaviestTerms, Postings, placeOfLargest, unitVector, type Vector } from "./vectors";

const MOST_TURNS = 10;
/** It has settled when no more than this share of the points move. */
const SETTLED = 0.002;
/** Centroids keep only their heaviest terms, so that a turn costs little however many there are. */
const CENTROID_TERMS = 300;

/** Spherical k-means over unit vectors, starting from the given clusters. None of them is left empty. */
export function kMeans(points: readonly Vector[], start: Int32Array): Int32Array {
  const labels = start.slice();
  const clusters = labels.reduce((most, label) => Math.max(most, label + 1), 0);
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const groups = groupBy(labels, clusters);
    const members = Array.from({ length: clusters }, (_, label) =>
      Array.from(listAt(groups, label), (place) => points[place] as Vector),
    );
    const centroids = new Postings(members.map((vectors) => unitVector(heaviestTerms(vectors, CENTROID_TERMS))));
    const sizes = members.map(({ length }) => length);
    let moved = 0;
    for (const [place, point] of points.entries()) {
      const cosines = centroids.products(point);
      const [from, to] = [labels[place] ?? 0, placeOfLargest(cosines)];
      if (sizes[from] === 1 || (cosines[to] ?? 0) <= (cosines[from] ?? 0)) continue;
      sizes[from] = (sizes[from] ?? 0) - 1;
      sizes[to] = (sizes[to] ?? 0) + 1;
      labels[place] = to;
      moved++;
    }
    if (moved <= SETTLED * points.length) break;
  }
  return labels;
}
