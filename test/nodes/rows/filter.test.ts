import { expect, test } from "vitest";
import { runOn, SALES, valuesOf } from "../../support/sales";

const filter = (values: unknown[], condition: object, type?: string) =>
  runOn(
    "filter",
    valuesOf(...values),
    { conditions: [{ column: "v", ...condition }] },
    { types: type ? { v: type } : {} },
  );

const WORDS = ["Bolt", "a.b%", null, " ", "bolt"];

test.each([
  [{ test: "equals", value: "bolt" }, ["bolt"]],
  [{ test: "equals", value: "BOLT", ignoreCase: true }, ["Bolt", "bolt"]],
  [{ test: "equals", value: "" }, [null, " "]],
  [{ test: "not-equals", value: "bolt" }, ["Bolt", "a.b%", null, " "]],
  [{ test: "not-one-of", values: ["bolt", "Bolt", ""] }, ["a.b%"]],
  [{ test: "contains", value: "." }, ["a.b%"]],
  [{ test: "starts-with", value: "b", ignoreCase: true }, ["Bolt", "bolt"]],
  [{ test: "ends-with", value: "%" }, ["a.b%"]],
  [{ test: "not-matches", value: "^[a-z]" }, ["Bolt", null, " "]],
  [{ test: "empty" }, [null, " "]],
])("tests text: %j", async (condition, kept) => {
  const result = await filter(WORDS, condition);
  expect(await result.column("v")).toEqual(kept);
  expect(await result.column("v", "dropped")).toEqual(WORDS.filter((word) => !kept.includes(word)));
});

test("compares numbers exactly, and text with a number as a number", async () => {
  expect(await (await filter([1, 2, 3], { test: "at-least", value: "1.5" })).column("v")).toEqual([2, 3]);
  const long = await filter(
    ["9007199254740992", "9007199254740993"],
    { test: "equals", value: "9007199254740993" },
    "bigint",
  );
  expect(await long.column("v")).toEqual(["9007199254740993"]);
  const text = await filter(["9", "100", "n/a", "nan"], { test: "greater", value: "10" });
  expect(await text.column("v")).toEqual(["100"]);
  expect(text.warnings).toEqual([expect.stringContaining("2 cells")]);
});

test("takes a date for the whole day", async () => {
  const moments = ["2025-12-31 23:00:00", "2026-01-01 00:00:00"];
  const result = await filter(moments, { test: "between", from: "2025-01-01", to: "2025-12-31" }, "timestamp");
  expect(await result.column("v")).toEqual([moments[0]]);
});

test("refuses what cannot be compared", async () => {
  await expect(filter([1], { test: "less", value: "1,5" })).rejects.toThrow("Write a number");
  await expect(filter(["2025-01-01"], { test: "less", value: "01/02/03" }, "date")).rejects.toThrow("Write a date");
  await expect(filter(["a"], { test: "matches", value: "(" })).rejects.toThrow("not a regular expression");
});

test("drops the rows that meet any condition", async () => {
  const conditions = [
    { test: "compare", column: "units", operator: "greater", other: "price" },
    { test: "expression", expression: "item like 'hex%' -- bolts" },
  ];
  expect(await (await runOn("filter", SALES, { conditions, match: "any", action: "drop" })).rows()).toEqual([SALES[4]]);
});

test.each([
  ["units", "must be true or false"],
  ["true) or (true", "cannot be read"],
  ["true, true", "one value for each row"],
  ["unnest([true, true])", "one value for each row"],
  ["sum(units) > 1", "sums up many rows"],
  ["exists (from read_text('notes.txt'))", "cannot use read_text()"],
])("refuses the expression %s", async (expression, message) => {
  await expect(runOn("filter", SALES, { conditions: [{ test: "expression", expression }] })).rejects.toThrow(message);
});

test("puts each row on exactly one side, even by chance", async () => {
  const numbers = Array.from({ length: 200 }, (_, index) => index);
  const result = await runOn("filter", valuesOf(...numbers), {
    conditions: [{ test: "expression", expression: "random() < 0.5" }],
  });
  expect([...(await result.column("v")), ...(await result.column("v", "dropped"))].sort()).toEqual(numbers.sort());
  expect(result.reusable).toBe(false);
});
