import { describe, expect, test } from "vitest";
import { Lab } from "../../support/lab";
import { runOn, SALES, valuesOf } from "../../support/sales";

describe("union", () => {
  test.each([
    ["integer", "1", "decimal(4,2)", "1.55", ["1.00", "1.55"]],
    ["bigint", "1", "double", "1.5", [1, 1.5]],
    ["bigint", "9007199254740993", "double", "1.5", ["9007199254740993", "1.5"]],
    ["boolean", "true", "bigint", "2", ["true", "2"]],
    ["varchar", null, "bigint", "2", [null, 2]],
    ["date", "2025-01-02", "timestamp", "2025-01-02 03:00", ["2025-01-02 00:00:00", "2025-01-02 03:00:00"]],
  ])("loses nothing of %s %s and %s %s", async (typeA, a, typeB, b, stacked) => {
    const lab = new Lab();
    const tables = [
      await lab.table("a", [{ v: a }], { types: { v: typeA } }),
      await lab.table("b", [{ V: b }], { types: { V: typeB } }),
    ];
    expect(await (await lab.run("union", { inputs: { tables } })).rows()).toEqual(valuesOf(...stacked));
  });

  test("fills, drops or refuses columns that not all have", async () => {
    const lab = new Lab();
    const tables = [await lab.table("a", [{ v: 1, w: 2 }]), await lab.table("b", [{ v: 3 }])];
    const union = (columns: string) => lab.run("union", { inputs: { tables }, settings: { columns } });
    expect(await (await union("all")).rows("table", { withOrigin: true })).toMatchObject([
      { w: 2, _source: "a" },
      { w: null, _source: "b" },
    ]);
    expect(await (await union("shared")).rows()).toEqual(valuesOf(1, 3));
    await expect(union("same")).rejects.toThrow('"b" has no column "w"');
  });
});

describe("aggregate", () => {
  test("works out every measure", async () => {
    const expected = {
      count: 4,
      "count-distinct": 4,
      "count-empty": 1,
      sum: "19.0",
      mean: 4.75,
      median: "4.05",
      min: "1.9",
      max: "9.0",
      "standard-deviation": expect.closeTo(3.0094, 3),
      first: "9.0",
      last: "4.1",
    };
    const measures = Object.keys(expected).map((how) => ({ function: how, column: "v", name: how }));
    const result = await runOn(
      "aggregate",
      valuesOf(null, 9, 4, 1.9, 4.1),
      { measures },
      { types: { v: "decimal(2,1)" } },
    );
    expect(await result.rows()).toEqual([expected]);
  });

  test("gives a row for each group, the empty one included", async () => {
    const measures = [
      {},
      ...["list", "list-distinct", "most-common"].map((how) => ({ function: how, column: "item" })),
    ];
    expect(await (await runOn("aggregate", SALES, { groupBy: ["shop"], measures })).cells()).toEqual([
      ["north", 3, "hex bolt, hex bolt, wood screw, long", "hex bolt, wood screw, long", "hex bolt"],
      ["south", 1, "nut", "nut", "nut"],
      [null, 1, "nut", "nut", "nut"],
    ]);
    expect(await (await runOn("aggregate", SALES, { groupBy: ["_source"] })).rows()).toEqual([
      { source: "sales", count: 5 },
    ]);
  });

  test("refuses to sum text", async () => {
    await expect(runOn("aggregate", SALES, { measures: [{ function: "sum", column: "item" }] })).rejects.toThrow(
      "not a number column",
    );
  });
});

describe("pivot", () => {
  test("counts, with a total and a column for empty cells", async () => {
    const result = await runOn("pivot", SALES, { groupBy: ["item"], column: "shop", total: true });
    expect(result.table().columns.map(({ name }) => name)).toEqual(["item", "north", "south", "(empty)", "total"]);
    expect(await result.cells()).toEqual([
      ["hex bolt", 2, 0, 0, 2],
      ["nut", 0, 1, 1, 2],
      ["wood screw, long", 1, 0, 0, 1],
    ]);
  });

  test("orders columns by value, and keeps apart those that differ only in case", async () => {
    const names = async (...values: unknown[]) =>
      (await runOn("pivot", valuesOf(...values), { column: "v" })).table().columns.map(({ name }) => name);
    expect(await names(10, 9)).toEqual(["9", "10"]);
    expect(await names("a", "A", "_key")).toEqual(["A", "_key_2", "a_2"]);
    await expect(names(...Array(1001).keys())).rejects.toThrow("more than 1,000 columns");
  });

  test("holds to given values, and to one value a cell", async () => {
    const fixed = await runOn("pivot", SALES, { column: "shop", values: ["west", "north"] });
    expect([await fixed.rows(), fixed.warnings]).toEqual([
      [{ west: 0, north: 3 }],
      [expect.stringContaining("2 rows")],
    ]);
    await expect(
      runOn("pivot", SALES, { column: "shop", measures: [{ function: "only", column: "units" }] }),
    ).rejects.toThrow("such as 2 and 4");
  });
});

test("unpivot turns all but the kept columns into rows", async () => {
  const wide = [
    { name: "x", jan: 1, value: 2.5 },
    { name: "y", jan: null, value: 3 },
  ];
  const result = await runOn("unpivot", wide, { keep: ["name"], nameColumn: "month", skipEmpty: true });
  expect(await result.cells()).toEqual([
    ["x", "jan", 1],
    ["x", "value", 2.5],
    ["y", "value", 3],
  ]);
  await expect(runOn("unpivot", wide, { keep: ["name"] })).rejects.toThrow('Two columns would be called "name"');
});
