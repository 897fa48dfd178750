/** Texts, each with its weight. */
type Weighted = ReadonlyMap<string, number>;

const WORD = /\p{sc=Han}|[^\P{L}\p{sc=Han}]+/gu;

export function trigramVector(texts: Weighted, size: number): Float32Array {
  const totals = new Map<number, number>();
  for (const [text, weight] of texts) {
    for (let start = 0; start + 3 <= text.length; start++) add(totals, hashOf(text, start, start + 3), weight);
  }
  return hashedVector(totals, size);
}

export function wordVector(texts: Weighted, size: number): Float32Array {
  const totals = new Map<number, number>();
  for (const [text, weight] of texts) {
    for (const word of text.match(WORD) ?? []) add(totals, hashOf(word, 0, word.length), weight);
  }
  return hashedVector(totals, size);
}

function add(totals: Map<number, number>, feature: number, weight: number): void {
  totals.set(feature, (totals.get(feature) ?? 0) + weight);
}

/** FNV-1a, with a final scramble. */
function hashOf(text: string, from: number, to: number): number {
  let hash = 0x811c9dc5;
  for (let index = from; index < to; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
}

/** Signed feature hashing of the square roots, which makes a dot product estimate the Bhattacharyya coefficient. */
function hashedVector(totals: ReadonlyMap<number, number>, size: number): Float32Array {
  const vector = new Float32Array(size);
  for (const [hash, total] of totals) {
    const slot = (hash >>> 12) % size;
    vector[slot] = (vector[slot] ?? 0) + (hash < 0 ? -1 : 1) * Math.sqrt(total);
  }
  return normalised(vector);
}

/** Scales a vector to length 1, in place. */
export function normalised(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let index = 0; index < vector.length; index++) vector[index] = (vector[index] ?? 0) / length;
  return vector;
}

/** Of two normalised vectors, from 0 to 1. */
export function cosine(a: Float32Array, b: Float32Array): number {
  return Math.min(1, Math.max(0, dot(a, b)));
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
