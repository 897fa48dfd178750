import { expect, test } from "vitest";
import { runOn, SALES } from "../../support/sales";

const big = { when: [{ test: "greater", column: "units", value: "3" }], value: "big" };

test.each([
  [
    { kind: "arithmetic", column: "units", operator: "divide", by: { kind: "number", number: 3 }, decimals: 1 },
    [1.3, 3, 1.3, 0.7, null],
  ],
  [{ kind: "combine", columns: ["shop", "units"], separator: "/" }, ["north/4", "south/9", "north/4", "north/2", null]],
  [{ kind: "rules", rules: [big], otherwise: "small" }, ["big", "big", "big", "small", "small"]],
  [{ kind: "constant", value: "it's" }, Array(5).fill("it's")],
  [{ kind: "first-filled", columns: ["units", "price"] }, [4, 9, 4, 2, 1.25]],
  [{ kind: "fill-down", column: "units", within: ["item"] }, [4, 9, 4, 2, 9]],
  [{ kind: "running-total", column: "units" }, ["4", "13", "17", "19", "19"]],
  [{ kind: "row-number", within: ["shop"] }, [1, 1, 2, 3, 1]],
  [{ kind: "expression", expression: "max(units) over (partition by shop)" }, [4, 9, 4, 4, null]],
])("derives %j", async (formula, values) => {
  const result = await runOn("derive", SALES, { columns: [{ name: "made", ...formula }] });
  expect(await result.column("made")).toEqual(values);
  expect(await result.rows("changes")).toEqual([]);
});

test("works with dates", async () => {
  const columns = [
    { kind: "days-between", name: "days", from: "a", to: "b" },
    ...["weekday", "year-month", "quarter"].map((part) => ({ kind: "date-part", name: part, column: "b", part })),
  ];
  const result = await runOn(
    "derive",
    [{ a: "2024-02-27", b: "2024-03-03 10:00" }],
    { columns },
    { types: { a: "date", b: "timestamp" } },
  );
  expect(await result.rows()).toMatchObject([{ days: 5, weekday: 7, "year-month": "2024-03", quarter: 1 }]);
});

test("lists the cells that it replaces, and builds on columns made above", async () => {
  const columns = [
    { kind: "expression", name: "v", expression: "abs(v)" },
    { kind: "expression", name: "twice", expression: "v * 2" },
  ];
  const result = await runOn(
    "derive",
    [
      { id: "a", v: -1 },
      { id: "b", v: 2 },
    ],
    { columns },
    { key: "id" },
  );
  expect(await result.cells()).toEqual([
    ["a", 1, 2],
    ["b", 2, 4],
  ]);
  expect(await result.cells("changes")).toEqual([["sales", "a", "v", "-1", "1", "Replaced by a formula"]]);
});

test("warns of a division by zero, and refuses arithmetic on text", async () => {
  const divide = (column: string) => ({
    columns: [{ kind: "arithmetic", name: "q", column, operator: "divide", by: { kind: "number", number: 0 } }],
  });
  expect((await runOn("derive", SALES, divide("units"))).warnings).toEqual([
    expect.stringContaining("empty in 4 rows"),
  ]);
  await expect(runOn("derive", SALES, divide("item"))).rejects.toThrow('"item" is not a number column');
});
