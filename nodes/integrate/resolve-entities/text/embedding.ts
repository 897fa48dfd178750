import { mix } from "@/algorithms/hashing";
import { addTo } from "@/algorithms/lists";
import { shared } from "@/algorithms/shared-arrays";
import type { Vectors } from "./vectors";

const DIMENSIONS = 32;
/** Vectors are stored as bytes, at this length. */
const UNIT = 127;

/**
 * A dense vector for each record, learned from the table alone by reflective random indexing (Cohen, Schvaneveldt and
 * Widdows): a gram is the sum of the records that hold it, and a record the sum of its grams. Records come out close if
 * their words keep the same company, even where the words themselves differ.
 */
export function embedRecords({ starts, items, weights }: Vectors): Int8Array {
  const count = starts.length - 1;
  const rows = new Map<number, number>();
  const rowOf = items.map((gram) => rows.get(gram) ?? rows.set(gram, rows.size).size - 1);
  const grams = new Float32Array(rows.size * DIMENSIONS);
  for (let record = 0; record < count; record++) {
    const signs = mix(record, 0x51ed270b);
    for (let entry = starts[record] ?? 0; entry < (starts[record + 1] ?? 0); entry++) {
      const row = (rowOf[entry] ?? 0) * DIMENSIONS;
      const weight = weights[entry] ?? 0;
      for (let axis = 0; axis < DIMENSIONS; axis++) addTo(grams, row + axis, (signs >>> axis) & 1 ? weight : -weight);
    }
  }
  for (let row = 0; row < grams.length; row += DIMENSIONS) toUnitLength(grams.subarray(row, row + DIMENSIONS));

  const embedding = shared(Int8Array, count * DIMENSIONS);
  const sum = new Float32Array(DIMENSIONS);
  for (let record = 0; record < count; record++) {
    sum.fill(0);
    for (let entry = starts[record] ?? 0; entry < (starts[record + 1] ?? 0); entry++) {
      const row = (rowOf[entry] ?? 0) * DIMENSIONS;
      const weight = weights[entry] ?? 0;
      for (let axis = 0; axis < DIMENSIONS; axis++) addTo(sum, axis, weight * (grams[row + axis] ?? 0));
    }
    toUnitLength(sum);
    for (let axis = 0; axis < DIMENSIONS; axis++)
      embedding[record * DIMENSIONS + axis] = Math.round(UNIT * (sum[axis] ?? 0));
  }
  return embedding;
}

function toUnitLength(vector: Float32Array): void {
  let squares = 0;
  for (let axis = 0; axis < vector.length; axis++) squares += (vector[axis] ?? 0) ** 2;
  for (let axis = 0; axis < vector.length && squares > 0; axis++)
    vector[axis] = (vector[axis] ?? 0) / Math.sqrt(squares);
}

export function embeddedCosine(embedding: Int8Array, a: number, b: number): number {
  let dot = 0;
  for (let axis = 0; axis < DIMENSIONS; axis++)
    dot += (embedding[a * DIMENSIONS + axis] ?? 0) * (embedding[b * DIMENSIONS + axis] ?? 0);
  return dot / UNIT ** 2;
}
