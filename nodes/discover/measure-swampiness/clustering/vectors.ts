import { addTo } from "@/algorithms/lists";

/** A sparse vector. */
export interface Vector {
  readonly terms: Int32Array;
  readonly weights: Float32Array;
}

export function unitVector(entries: readonly (readonly [term: number, weight: number])[]): Vector {
  const length = Math.sqrt(entries.reduce((sum, [, weight]) => sum + weight * weight, 0));
  return {
    terms: Int32Array.from(entries.map(([term]) => term)),
    weights: Float32Array.from(entries.map(([, weight]) => weight / length)),
  };
}

/** With every weight 1, so that a dot product counts the terms in common. */
export function asSet({ terms, weights }: Vector): Vector {
  return { terms, weights: weights.map(() => 1) };
}

/** The heaviest terms of the vectors' sum, in order. */
export function heaviestTerms(vectors: readonly Vector[], most: number): [term: number, weight: number][] {
  const sums = new Map<number, number>();
  for (const { terms, weights } of vectors) {
    terms.forEach((term, index) => {
      sums.set(term, (sums.get(term) ?? 0) + (weights[index] ?? 0));
    });
  }
  return [...sums].sort((a, b) => b[1] - a[1]).slice(0, most);
}

/** An inverted index, which multiplies a vector with many others at the cost of the terms that they share. */
export class Postings {
  private readonly byTerm = new Map<number, { owners: number[]; weights: number[] }>();
  private readonly sums: Float32Array;

  constructor(vectors: readonly Vector[]) {
    this.sums = new Float32Array(vectors.length);
    for (const [owner, { terms, weights }] of vectors.entries()) {
      terms.forEach((term, index) => {
        const list = this.byTerm.get(term) ?? { owners: [], weights: [] };
        if (list.owners.push(owner) === 1) this.byTerm.set(term, list);
        list.weights.push(weights[index] ?? 0);
      });
    }
  }

  /** The dot product with each vector. The array is used again by the next call. */
  products({ terms, weights }: Vector): Float32Array {
    const sums = this.sums.fill(0);
    for (let index = 0; index < terms.length; index++) {
      const list = this.byTerm.get(terms[index] ?? -1);
      if (!list) continue;
      const weight = weights[index] ?? 0;
      for (let at = 0; at < list.owners.length; at++)
        addTo(sums, list.owners[at] ?? 0, weight * (list.weights[at] ?? 0));
    }
    return sums;
  }
}

export function placeOfLargest(values: Float32Array): number {
  let best = 0;
  for (let place = 1; place < values.length; place++) if ((values[place] ?? 0) > (values[best] ?? 0)) best = place;
  return best;
}
