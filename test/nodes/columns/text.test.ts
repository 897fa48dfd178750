import { describe, expect, test } from "vitest";
import { runOn, valuesOf } from "../../support/sales";

describe("clean-text", () => {
  test.each([
    [{}, "\u00a0 a \t b\u200b\nc ", "a b\nc"],
    [{}, "Mu\u0308ller", "Müller"],
    [{}, "  ", null],
    [{ spaces: "one-line" }, "a\r\n b", "a b"],
    [{ letterCase: "title" }, "o'brien-ÉLAN baker's 3rd", "O'Brien-Élan Baker's 3rd"],
    [{ letterCase: "sentence" }, "ONE THING. ANOTHER! é", "One thing. Another! É"],
    [{ remove: ["accents"] }, "Łódź Ørsted हिन्दी й", "Lodz Orsted हिन्दी й"],
    [{ remove: ["punctuation", "digits"] }, "a - 1 b.", "a b"],
    [{ replacements: [{ find: ".", replace: "\\1" }] }, "a.b", "a\\1b"],
    [{ replacements: [{ find: "n/a", match: "cell", ignoreCase: true }] }, " N/A", null],
    [{ replacements: [{ find: "(\\w+), (\\w+)", replace: "\\2 \\1", match: "pattern" }] }, "Lee, Ann", "Ann Lee"],
    [{ padTo: 5 }, "2134", "02134"],
    [{ padTo: 3 }, "2134", "2134"],
  ])("with %j cleans %j", async (settings, before, after) => {
    expect(await (await runOn("clean-text", valuesOf(before, null), settings)).column("v")).toEqual([after, null]);
  });

  test("gives each change its reasons, and leaves the key alone", async () => {
    const rows = [
      { id: "A", v: " Ann" },
      { id: "B", v: "bo" },
    ];
    const result = await runOn("clean-text", rows, { letterCase: "lower" }, { key: "id" });
    expect(await result.rows("changes")).toEqual([
      {
        source: "sales",
        key: "A",
        column: "v",
        before: " Ann",
        after: "ann",
        reason: "Tidied spaces; Changed to lower case",
      },
    ]);
  });
});

describe("split", () => {
  test.each([
    [{}, "a, b,,c", ["a", "b", null, "c"]],
    [{ names: ["x", "y"] }, "a, b,,c", ["a", "b,,c"]],
    [{ names: ["x", "y"], keepOriginal: true }, "a", ["a", "a", null]],
    [{ by: { kind: "spaces" }, names: ["x", "y"] }, " Ann  van der  Berg", ["Ann", "van der  Berg"]],
    [{ by: { kind: "separator", separator: "|" } }, "a|b", ["a", "b"]],
    [{ by: { kind: "pattern", pattern: "[;/]" }, names: ["x", "y"] }, "a;b/c;d", ["a", "b/c;d"]],
    [{ by: { kind: "matches", pattern: "\\d+" } }, "10 by 20 cm", ["10", "20"]],
    [{ by: { kind: "widths", widths: [2, 1] } }, "Müller", ["Mü", "l", "ler"]],
  ])("with %j cuts %j", async (settings, text, pieces) => {
    expect(await (await runOn("split", valuesOf(text), { column: "v", ...settings })).cells()).toEqual([pieces]);
  });

  test("into rows loses no row", async () => {
    const rows = [
      { id: 1, v: "b, b,,a" },
      { id: 2, v: null },
    ];
    const result = await runOn("split", rows, { column: "v", into: "rows" }, { key: "id" });
    expect(await result.cells()).toEqual([
      [1, "b"],
      [1, "b"],
      [1, "a"],
      [2, null],
    ]);
    expect(new Set((await result.rows("table", { withOrigin: true })).map((row) => row._key)).size).toBe(4);
  });
});
