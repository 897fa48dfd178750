import fc from "fast-check";
import { expect, test } from "vitest";
import { OverlapIndex } from "@/algorithms/overlap-index";
import { sharedHashes, sketchOf } from "@/algorithms/sketch";

const sketches = (maxLength: number) =>
  fc.array(fc.nat(300).map(String), { maxLength, size: "max" }).map((texts) => sketchOf(texts));
const common = (a: Uint32Array, b: Uint32Array) => a.filter((hash) => b.includes(hash)).length;

test("shared hashes are counted exactly, unless they are fewer than wanted", () => {
  fc.assert(
    fc.property(sketches(40), sketches(400), fc.nat(20), (a, b, wanted) => {
      const shared = common(a, b);
      expect([sharedHashes(a, b), sharedHashes(b, a)]).toEqual([shared, shared]);
      if (shared >= wanted) expect(sharedHashes(a, b, wanted)).toBe(shared);
      else expect(sharedHashes(a, b, wanted)).toBeLessThan(wanted);
    }),
  );
});

test("the index ranks sketches by how many of a query's hashes they hold, and then by place", () => {
  fc.assert(
    fc.property(fc.array(sketches(100)), fc.array(sketches(32)), (indexed, queries) => {
      const index = new OverlapIndex(indexed);
      for (const query of queries) {
        const hits = indexed.map((sketch, place) => ({ place, shared: common(query, sketch) }));
        const ranked = hits.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared);
        expect(index.holders(query, 4)).toEqual(ranked.slice(0, 4).map(({ place }) => place));
      }
    }),
  );
});
