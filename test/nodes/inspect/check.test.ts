import { expect, test } from "vitest";
import type { CheckReport } from "@/nodes/inspect/check/report";
import { Lab } from "../../support/lab";
import { runOn, SALES } from "../../support/sales";

const few = { test: "at-most", column: "units", value: "3" };

test("names the rules that each row breaks, and passes over empty cells", async () => {
  const rules = [
    { require: few, name: "few" },
    { require: { test: "unique", columns: ["shop", "item"] } },
    { require: { test: "not-empty", column: "shop" } },
  ];
  const result = await runOn("check", SALES, { rules });
  expect(await result.column("broken_rules", "failing")).toEqual([
    "few; shop with item is unique",
    "few",
    "few; shop with item is unique",
    "shop is not empty",
  ]);
  expect(await result.rows("passing")).toEqual([SALES[3]]);
  expect(await result.rows()).toEqual(SALES);
  expect((result.report as CheckReport).rules[0]).toMatchObject({ checked: 4, failing: 3, passed: false });
  expect(result.warnings).toHaveLength(3);
});

test("stops the run past the tolerance, on the rows that the rule is for", async () => {
  const check = (more: object) => runOn("check", SALES, { rules: [{ require: few, onFailure: "stop", ...more }] });
  await expect(check({ tolerance: 74 })).rejects.toThrow(
    'The rule "units is at most 3" fails for 3 of 4 rows, such as',
  );
  expect((await check({ tolerance: 75 })).warnings).toEqual([]);
  expect((await check({ when: [{ test: "contains", column: "item", value: "screw" }] })).table("failing").rows).toBe(0);
  await expect(check({ require: { test: "row-count", atLeast: 6 } })).rejects.toThrow("the table has 5 rows");
});

test("looks values up in a reference table", async () => {
  const lab = new Lab();
  const inputs = {
    table: await lab.table("sales", SALES),
    reference: await lab.table("shops", [{ shop: "north" }, { shop: null }]),
  };
  const settings = { rules: [{ require: { test: "found-in", column: "shop", referenceColumn: "shop" } }] };
  expect(await (await lab.run("check", { inputs, settings })).rows("failing")).toMatchObject([{ shop: "south" }]);
  await expect(lab.run("check", { inputs: { table: inputs.table }, settings })).rejects.toThrow(
    'Connect a table to "reference"',
  );
});
