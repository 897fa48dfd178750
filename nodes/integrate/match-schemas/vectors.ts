/** Texts, each with its weight. */
type Weighted = ReadonlyMap<string, number>;

/** A hashed vector of length 1, with the places of its entries that are not zero. */
export interface Vector {
  readonly entries: Float32Array;
  readonly used: Uint16Array;
}

const WORD = /\p{sc=Han}|[^\P{L}\p{sc=Han}]+/gu;

export function trigramVector(texts: Weighted, size: number): Vector {
  const totals = new Map<number, number>();
  for (const [text, weight] of texts) {
    for (let start = 0; start + 3 <= text.length; start++) add(totals, hashOf(text, start, start + 3), weight);
  }
  return hashedVector(totals, size);
}

export function wordVector(texts: Weighted, size: number): Vector {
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
function hashedVector(totals: ReadonlyMap<number, number>, size: number): Vector {
  const vector = new Float32Array(size);
  for (const [hash, total] of totals) {
    const slot = (hash >>> 12) % size;
    vector[slot] = (vector[slot] ?? 0) + (hash < 0 ? -1 : 1) * Math.sqrt(total);
  }
  return normalised(vector);
}

/** Scales the entries to length 1, in place. */
export function normalised(entries: Float32Array): Vector {
  const used: number[] = [];
  let squares = 0;
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index] ?? 0;
    if (entry !== 0) used.push(index);
    squares += entry * entry;
  }
  const length = Math.sqrt(squares);
  for (const index of used) entries[index] = (entries[index] ?? 0) / length;
  return { entries, used: new Uint16Array(used) };
}

/** From 0 to 1. Numbers, codes and dates have few features, so only the sparser vector's are visited. */
export function cosine(a: Vector, b: Vector): number {
  const used = a.used.length < b.used.length ? a.used : b.used;
  const [left, right] = [a.entries, b.entries];
  let sum = 0;
  for (let turn = 0; turn < used.length; turn++) {
    const index = used[turn] ?? 0;
    sum += (left[index] ?? 0) * (right[index] ?? 0);
  }
  return Math.min(1, Math.max(0, sum));
}
