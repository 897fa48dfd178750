import { tableSize } from "./hashing";
import type { Sketch } from "./sketch";

/** How many hashes of a sketch are looked up, and how many holders of each are counted. They bound a query's cost. */
const PROBES = 32;
const HOLDERS = 64;

/** An inverted index from hashes to the sketches that hold them. */
export class OverlapIndex {
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly hashes: Uint32Array;
  private readonly owners: Int32Array;

  constructor(sketches: readonly Sketch[]) {
    const entries = sketches.reduce((sum, sketch) => sum + sketch.length, 0);
    this.heads = new Int32Array(tableSize(entries / 2)).fill(-1);
    this.next = new Int32Array(entries);
    this.hashes = new Uint32Array(entries);
    this.owners = new Int32Array(entries);
    let entry = 0;
    for (const [owner, sketch] of sketches.entries()) {
      for (let at = 0; at < sketch.length; at++, entry++) {
        const hash = sketch[at] ?? 0;
        const slot = hash & (this.heads.length - 1);
        this.next[entry] = this.heads[slot] ?? -1;
        this.hashes[entry] = hash;
        this.owners[entry] = owner;
        this.heads[slot] = entry;
      }
    }
  }

  /** The places of up to `most` sketches that hold the most of this one's least hashes, which are a random sample of it. */
  holders(sketch: Sketch, most: number): number[] {
    const hits = new Map<number, number>();
    for (const hash of sketch.subarray(0, PROBES)) {
      let entry = this.heads[hash & (this.heads.length - 1)] ?? -1;
      for (let seen = 0; entry >= 0 && seen < HOLDERS; entry = this.next[entry] ?? -1) {
        if (this.hashes[entry] !== hash) continue;
        const owner = this.owners[entry] ?? 0;
        hits.set(owner, (hits.get(owner) ?? 0) + 1);
        seen++;
      }
    }
    return [...hits]
      .sort((a, b) => b[1] - a[1] || a[0] - b[0])
      .slice(0, most)
      .map(([owner]) => owner);
  }
}
