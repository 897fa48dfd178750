import { mix, tableSize } from "@/algorithms/hashing";

/** So many earlier holders of a key are enough: they are the commonest. */
const MOST_PER_KEY = 6;
const LONGEST_FOR_DELETIONS = 40;
const END_LENGTH = 8;
const BASE = 0x01000193;

/** A hash table from keys to the first few items that had them, in typed arrays. */
export class Neighbours {
  private readonly keys: Int32Array;
  /** Each item plus one, so that zero is an empty place. */
  private readonly items: Int32Array;

  constructor(keyCount: number) {
    this.keys = new Int32Array(tableSize(keyCount));
    this.items = new Int32Array(this.keys.length);
  }

  /** Adds to `found` the items that share one of these keys. */
  find(keys: readonly number[], found: Set<number>): void {
    for (const key of keys) this.walk(key, found);
  }

  add(keys: readonly number[], item: number): void {
    for (const key of keys) {
      const place = this.walk(key);
      if (place < 0) continue;
      this.keys[place] = key;
      this.items[place] = item + 1;
    }
  }

  /** The free place after a key's items, or -1 if it has its fill. */
  private walk(key: number, found?: Set<number>): number {
    const mask = this.keys.length - 1;
    let [place, held] = [key & mask, 0];
    for (; this.items[place] !== 0; place = (place + 1) & mask) {
      if (this.keys[place] !== key) continue;
      found?.add((this.items[place] ?? 0) - 1);
      if (++held === MOST_PER_KEY) return -1;
    }
    return place;
  }
}

export function keyOf(text: string, salt: number): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
  return mix(salt, hash);
}

export function mostDistanceKeys(text: string): number {
  return 3 + (text.length <= LONGEST_FOR_DELETIONS ? text.length : 0);
}

/**
 * Keys that near texts share. The text with each character left out in turn finds every single slip (symmetric
 * deletion); its two ends find most texts that have several.
 */
export function distanceKeys(text: string, salt: number): number[] {
  const keys = [keyOf(text, salt)];
  if (text.length > END_LENGTH) {
    const length = Math.max(END_LENGTH - 2, Math.floor(text.length / 3));
    keys.push(keyOf(text.slice(0, length), salt + 1), keyOf(text.slice(-length), salt + 2));
  }
  if (text.length > LONGEST_FOR_DELETIONS) return keys;
  const starts = [0];
  for (let at = 0; at < text.length; at++) starts.push((Math.imul(starts[at] ?? 0, BASE) + text.charCodeAt(at)) | 0);
  for (let at = text.length - 1, tail = 0, power = 1; at >= 0; at--) {
    if (text[at] !== text[at + 1]) keys.push(mix(salt, (Math.imul(starts[at] ?? 0, power) + tail) | 0));
    tail = (tail + Math.imul(text.charCodeAt(at), power)) | 0;
    power = Math.imul(power, BASE);
  }
  return keys;
}
