import fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "@/components/evidence/differences";

function marked(left: string, right: string) {
  return differences(left, right).map((side) =>
    side.map(({ text, differs }) => (differs ? `[${text}]` : text)).join(""),
  );
}

test("marks the letters of a misspelt word, and the whole of another word", () => {
  expect(marked("Katherine Smith", "Katharine Jones")).toEqual(["Kath[e]rine [Smith]", "Kath[a]rine [Jones]"]);
  expect(marked("12 High St", "12 High St")).toEqual(["12 High St", "12 High St"]);
});

test("loses nothing of either text, and leaves the same unmarked in both", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "é", "😀", " ", "\n", "-") });
  fc.assert(
    fc.property(text, text, (left, right) => {
      const sides = differences(left, right);
      expect(sides.map((side) => side.map((stretch) => stretch.text).join(""))).toEqual([left, right]);
      const [a, b] = sides.map((side) => side.flatMap((stretch) => (stretch.differs ? [] : stretch.text)).join(""));
      expect(a).toBe(b);
    }),
  );
});
