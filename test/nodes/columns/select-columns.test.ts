import { expect, test } from "vitest";
import { columnNames } from "@/core/table";
import { runOn, SALES } from "../../support/sales";

const columns = [{ column: "units", name: "n" }, { column: "item" }];

test.each([
  [{ columns }, ["n", "item"]],
  [{ columns, others: "after" }, ["n", "item", "shop", "price"]],
  [{ columns, others: "in-place", remove: ["price"] }, ["shop", "item", "n"]],
  [{ remove: ["shop"] }, ["item", "units", "price"]],
])("arranges columns: %j", async (settings, names) => {
  expect(columnNames((await runOn("select-columns", SALES, settings)).table())).toEqual(names);
});

test("follows the key through a swap of names, and can show the origin", async () => {
  const swap = [
    { column: "a", name: "b" },
    { column: "b", name: "a" },
    { column: "_source", name: "from" },
  ];
  const result = await runOn("select-columns", [{ a: 1, b: 2 }], { columns: swap }, { key: "a" });
  expect(await result.rows()).toEqual([{ b: 1, a: 2, from: "sales" }]);
  expect(result.table().key).toBe("b");
});

test.each([
  ["ITEM", "Two columns would be called"],
  ["_key", "kept for a row's origin"],
])("refuses the name %s", async (name, message) => {
  await expect(
    runOn("select-columns", SALES, { columns: [{ column: "shop", name }], others: "after" }),
  ).rejects.toThrow(message);
});
