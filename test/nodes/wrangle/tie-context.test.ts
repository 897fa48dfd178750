import { expect, test } from "vitest";
import { Lab } from "../../support/lab";

const TOWNS = ["Leeds", "York", "Hull", "Ely", "Bath", "Derby", "Wells", "Ripon"];

test("ties by matching and as told, and sorts the tables by role", async () => {
  const lab = new Lab();
  const target = (
    await lab.run("define-target", { settings: { columns: [{ name: "town" }, { name: "price", type: "integer" }] } })
  ).table();
  const reference = [
    await lab.table("places", [{ city: "Leeds", founded: 1207 }]),
    await lab.table("sold", [{ paid: 200, town: "York" }]),
    await lab.table("birds", [{ species: "Wren" }]),
  ];
  const context = [{ table: "sold", role: "master", ties: [{ column: "paid", target: "price" }, { column: "town" }] }];
  const tied = await lab.run("tie-context", { inputs: { reference, target }, settings: { context } });
  expect(await tied.rows("reference")).toEqual([{ town: "Leeds" }]);
  expect(await tied.rows("master")).toEqual([{ price: 200 }]);
  expect(tied.tables.all).toHaveLength(2);
  expect(tied.warnings.join()).toContain('"birds" is not used');
});

test("the data context lets a column with no name be matched to a target with no rows", async () => {
  const lab = new Lab();
  const target = await lab.table("target", [], { types: { town: "varchar", agent: "varchar" } });
  const sources = [
    await lab.table(
      "homes",
      TOWNS.map((town, n) => ({ col1: n * 37, col2: town })),
    ),
  ];
  const context = [
    await lab.table(
      "places",
      TOWNS.map((city) => ({ city })),
    ),
  ];
  expect(await (await lab.run("match-schemas", { inputs: { sources, target } })).rows()).toEqual([]);
  expect(await (await lab.run("match-schemas", { inputs: { sources, target, context } })).rows()).toMatchObject([
    { source_column: "col2", target_column: "town", reason: expect.stringContaining('"city" of places') },
  ]);
});

test("a column of words does not feed a typed column of numbers, whatever it is called", async () => {
  const lab = new Lab();
  const target = await lab.table("target", [], { types: { price: "double" } });
  const sources = [
    await lab.table(
      "homes",
      TOWNS.map((_, n) => ({ price: "For sale", cost: `£${n}50` })),
    ),
  ];
  expect(await (await lab.run("match-schemas", { inputs: { sources, target } })).rows()).toMatchObject([
    { source_column: "cost" },
  ]);
});
