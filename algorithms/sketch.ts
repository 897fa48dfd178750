import { mix } from "./hashing";

/** The hashes of a set's members, or of a sample of them, in rising order and without repeats. */
export type Sketch = Uint32Array;

/** FNV-1a, with a final scramble. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash, text.length) >>> 0;
}

export function sketchOf(texts: readonly string[]): Sketch {
  const hashes = new Uint32Array(texts.length);
  for (let at = 0; at < texts.length; at++) hashes[at] = hashOf(texts[at] ?? "");
  hashes.sort();
  let size = 0;
  for (let at = 0; at < hashes.length; at++)
    if (at === 0 || hashes[at] !== hashes[size - 1]) hashes[size++] = hashes[at] ?? 0;
  return hashes.subarray(0, size);
}

export function packSketch(sketch: Sketch): string {
  return Buffer.from(sketch.buffer, sketch.byteOffset, sketch.byteLength).toString("base64");
}

export function unpackSketch(packed: string): Sketch {
  const sketch = new Uint32Array(Buffer.byteLength(packed, "base64") / 4);
  Buffer.from(sketch.buffer).write(packed, "base64");
  return sketch;
}

/** Where one sketch is this many times the longer, searching it beats walking through it. */
const LOPSIDED = 8;

/** How many hashes two sketches share. It stops counting as soon as they cannot come to `wanted`. */
export function sharedHashes(a: Sketch, b: Sketch, wanted = 0): number {
  if (a.length > b.length) return sharedHashes(b, a, wanted);
  const isLopsided = b.length > LOPSIDED * a.length;
  let shared = 0;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length && shared + a.length - inA >= wanted; ) {
    const ofA = a[inA] ?? 0;
    if (isLopsided) inB = placeFor(ofA, b, inB);
    const ofB = b[inB] ?? 0;
    // No branches: which hash is the lesser cannot be predicted.
    inA += Number(ofA <= ofB);
    inB += Number(ofB <= ofA);
    shared += Number(ofA === ofB);
  }
  return shared;
}

/** The first place, from `low` on, whose hash is not below this one; or else the last. */
function placeFor(hash: number, sketch: Sketch, low: number): number {
  for (let high = sketch.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if ((sketch[middle] ?? 0) < hash) low = middle + 1;
    else high = middle;
  }
  return low;
}
