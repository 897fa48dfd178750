import { describe, expect, test } from "vitest";
import { Lab } from "../../support/lab";
import { runOn, SALES, valuesOf } from "../../support/sales";

describe("sort", () => {
  test.each([
    ["alphabetical", ["a10", "a2", "Ábaco", "B", null]],
    ["natural", ["a2", "a10", "Ábaco", "B", null]],
    ["exact", ["B", "a10", "a2", "Ábaco", null]],
  ])("orders text: %s", async (text, sorted) => {
    const result = await runOn("sort", valuesOf("B", null, "a10", "Ábaco", "a2"), { by: [{ column: "v" }], text });
    expect(await result.column("v")).toEqual(sorted);
  });

  test("leaves ties as they came", async () => {
    const result = await runOn("sort", SALES, { by: [{ column: "shop", direction: "descending" }], empty: "first" });
    expect(await result.column("units")).toEqual([null, 9, 4, 4, 2]);
  });
});

describe("distinct", () => {
  const PEOPLE = [
    { name: "Ann", city: null },
    { name: "ann ", city: "Oslo" },
    { name: "ANN", city: "" },
    { name: "Bo", city: null },
  ];

  test.each([
    ["fullest", ["ann ", "Bo"]],
    ["first", ["Ann", "Bo"]],
    ["last", ["ANN", "Bo"]],
    ["none", ["Bo"]],
  ])("keeps %s", async (keep, names) => {
    const result = await runOn("distinct", PEOPLE, { columns: ["name"], loose: true, keep });
    expect(await result.column("name")).toEqual(names);
    expect(result.table("duplicates").rows).toBe(4 - names.length);
  });

  test("compares whole rows by default", async () => {
    expect(await (await runOn("distinct", SALES, {})).rows("duplicates")).toEqual([SALES[0]]);
  });
});

describe("sample", () => {
  const ROWS = Array.from({ length: 100 }, (_, v) => ({ v, rare: v < 10 }));
  const take = async (settings: Record<string, unknown>) => (await runOn("sample", ROWS, settings)).column("v");

  test("grows around a smaller sample, and changes with the seed", async () => {
    const small = await take({ size: 10 });
    expect(small).toHaveLength(10);
    expect(await take({ size: 30 })).toEqual(expect.arrayContaining(small));
    expect(await take({ size: 10, seed: 1 })).not.toEqual(small);
  });

  test("takes a share of each group, or the last rows", async () => {
    const taken = await take({ size: 20, unit: "percent", within: ["rare"] });
    expect([taken.length, taken.filter((v) => Number(v) < 10).length]).toEqual([20, 2]);
    expect(await take({ size: 2, method: "last" })).toEqual([98, 99]);
  });
});

test("rows keep their order across many row groups", async () => {
  const lab = new Lab();
  const query = "select range as v from range(300000) order by v desc";
  const table = (await lab.run("sql", { settings: { query } })).table();
  const expression = "v % 50000 = 0 and count(*) over (partition by v % 7) > 0";
  const kept = await lab.run("filter", {
    inputs: { table },
    settings: { conditions: [{ test: "expression", expression }] },
  });
  expect(await kept.rows()).toEqual(valuesOf(250000, 200000, 150000, 100000, 50000, 0));
});
