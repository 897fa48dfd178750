import type { Sketch } from "./sketch";

/** How many hashes of a sketch are looked up, and how many holders of each are counted. They bound a query's cost. */
const PROBES = 32;
const HOLDERS = 64;
const ENTRIES_A_SLOT = 16;

/**
 * An inverted index from hashes to the sketches that hold them. Entries lie in order of their hashes' leading bits, and
 * queries look up the least hashes, so they keep to a small part of memory.
 */
export class OverlapIndex {
  private readonly shift: number;
  /** Where each slot's entries start. */
  private readonly starts: Int32Array;
  private readonly hashes: Uint32Array;
  private readonly owners: Int32Array;
  /** For each sketch, its hits in the query under way. */
  private readonly hits: Uint8Array;

  constructor(sketches: readonly Sketch[]) {
    const entries = sketches.reduce((sum, sketch) => sum + sketch.length, 0);
    const bits = Math.max(1, Math.ceil(Math.log2(entries / ENTRIES_A_SLOT)));
    const shift = 32 - bits;
    const starts = new Int32Array(2 ** bits + 1);
    const hashes = new Uint32Array(entries);
    const owners = new Int32Array(entries);
    for (const sketch of sketches) {
      for (let at = 0; at < sketch.length; at++) {
        const slot = (sketch[at] ?? 0) >>> shift;
        starts[slot] = (starts[slot] ?? 0) + 1;
      }
    }
    for (let slot = 1; slot < starts.length; slot++) starts[slot] = (starts[slot] ?? 0) + (starts[slot - 1] ?? 0);
    for (const [owner, sketch] of sketches.entries()) {
      for (let at = 0; at < sketch.length; at++) {
        const hash = sketch[at] ?? 0;
        const entry = (starts[hash >>> shift] ?? 0) - 1;
        starts[hash >>> shift] = entry;
        hashes[entry] = hash;
        owners[entry] = owner;
      }
    }
    [this.shift, this.starts, this.hashes, this.owners] = [shift, starts, hashes, owners];
    this.hits = new Uint8Array(sketches.length);
  }

  /** The places of up to `most` sketches that hold the most of this one's least hashes, which are a random sample of it. */
  holders(sketch: Sketch, most: number): number[] {
    const { shift, starts, hashes, owners, hits } = this;
    const found: number[] = [];
    for (let at = 0; at < sketch.length && at < PROBES; at++) {
      const hash = sketch[at] ?? 0;
      const end = starts[(hash >>> shift) + 1] ?? 0;
      for (let entry = starts[hash >>> shift] ?? 0, seen = 0; entry < end && seen < HOLDERS; entry++) {
        if (hashes[entry] !== hash) continue;
        const owner = owners[entry] ?? 0;
        if (hits[owner] === 0) found.push(owner);
        hits[owner] = (hits[owner] ?? 0) + 1;
        seen++;
      }
    }
    // One number orders them by most hits and then by place, and a typed array sorts with no call for each comparison.
    const ranks = new Uint32Array(found.length);
    for (let at = 0; at < found.length; at++) {
      const owner = found[at] ?? 0;
      ranks[at] = (PROBES - (hits[owner] ?? 0)) * hits.length + owner;
      hits[owner] = 0;
    }
    return Array.from(ranks.sort().subarray(0, most), (rank) => rank % hits.length);
  }
}
