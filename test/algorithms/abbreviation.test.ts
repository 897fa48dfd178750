import fc from "fast-check";
import { expect, test } from "vitest";
import { abbreviates, blendsOf, shorteningOf } from "@/algorithms/abbreviation";

test.each([
  ["eng", "engineering", "prefix"],
  ["mgmt", "management", "skeleton"],
  ["dept", "department", "skeleton"],
  ["ga", "georgia", "contraction"],
  ["austria", "australia", undefined],
  ["male", "female", undefined],
  ["12", "123", undefined],
  ["same", "same", undefined],
])("%s for %s: %s", (short, long, kind) => {
  expect(shorteningOf(short, long)).toBe(kind);
});

test("tells acronyms, blends and joined words apart", () => {
  const words = ["bureau", "of", "land", "management"];
  expect(blendsOf("blm", words, 0)).toEqual([{ to: 4, kind: "acronym" }]);
  expect(blendsOf("landmgmt", words, 2)).toEqual([{ to: 4, kind: "blend" }]);
  expect(blendsOf("bureauof", words, 0)).toEqual([{ to: 2, kind: "joined" }]);
  expect(blendsOf("bm", words, 0)).toEqual([]);
});

test.each([
  ["ME", "Mechanical Engineering", true],
  ["MechEng", "Mechanical Engineering", true],
  ["mecheng", "Mechanical Engineering", true],
  ["Dept. Elec. Eng.", "The Department of Electrical Engineering", true],
  ["R&D", "Research and Development", true],
  ["Mech", "Mechanical Engineering", false],
  ["Bldg 1", "Building 12", false],
  ["", "The", false],
])("%s for %s: %s", (short, long, expected) => {
  expect(abbreviates(short, long)).toBe(expected);
});

test("the starts of words abbreviate them, apart or run together, and never the other way round", () => {
  const cut = fc.tuple(fc.stringMatching(/^[a-z]{5,9}$/), fc.integer({ min: 1, max: 4 }));
  fc.assert(
    fc.property(fc.array(cut, { minLength: 1, maxLength: 6 }), fc.constantFrom(" ", ""), (cuts, gap) => {
      const long = cuts.map(([word]) => word).join(" ");
      const short = cuts.map(([word, length]) => word.slice(0, length)).join(gap);
      expect([abbreviates(short, long), abbreviates(long, short)]).toEqual([true, false]);
    }),
  );
});
