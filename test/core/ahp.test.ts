import fc from "fast-check";
import { expect, test } from "vitest";
import { weigh } from "@/core/ahp";

const judge = (...triples: number[][]) => triples.map(([more, less, times]) => ({ more, less, times }));

test("gives the textbook weights and consistency ratio", () => {
  const { weights, consistencyRatio, conflict } = weigh(3, judge([0, 1, 3], [0, 2, 5], [1, 2, 3]));
  expect(weights.map((weight) => weight.toFixed(3))).toEqual(["0.637", "0.258", "0.105"]);
  expect(consistencyRatio).toBeCloseTo(0.033, 3);
  expect(conflict).toBeNull();
});

test("recovers any weights from a chain of their ratios, or from all of them", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 2, maxLength: 8 }),
      fc.boolean(),
      (sizes, all) => {
        const pairs = sizes.flatMap((a, i) =>
          sizes.flatMap((b, j) => (j === i + 1 || (all && j > i) ? [[i, j, a / b]] : [])),
        );
        const { weights, consistencyRatio } = weigh(sizes.length, judge(...pairs));
        const total = sizes.reduce((a, b) => a + b);
        for (const [index, size] of sizes.entries()) expect(weights[index]).toBeCloseTo(size / total, 4);
        expect(consistencyRatio).toBeCloseTo(0, 4);
      },
    ),
    { numRuns: 30 },
  );
});

test("finds the one judgement that is the wrong way round, and what the others imply", () => {
  const { conflict } = weigh(4, judge([0, 1, 2], [3, 0, 8], [0, 2, 4], [1, 2, 2], [1, 3, 4], [2, 3, 2]));
  expect(conflict.judgement).toBe(1);
  expect(conflict.implied).toBeCloseTo(1 / 8);
});

test("a circle is not hidden by items that were never compared, which weigh the same", () => {
  const { weights, conflict } = weigh(10, judge([0, 1, 2], [1, 2, 2], [2, 0, 2]));
  expect(conflict.judgement).toBe(2);
  for (const weight of weights) expect(weight).toBeCloseTo(0.1);
});
