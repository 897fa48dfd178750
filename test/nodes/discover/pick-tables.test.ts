import { expect, test } from "vitest";
import { loadPort } from "@/engine/results";
import { Lab } from "../../support/lab";

test("parts a collection by name; one table is then a table, and the rest are still a collection", async () => {
  const lab = new Lab();
  const tables = await Promise.all(["a", "b", "c"].map((name) => lab.table(name, [{ name }], { key: "name" })));
  const pick = async (...names: string[]) => {
    const { outputs } = await lab.run("pick-tables", { inputs: { tables }, settings: { names } });
    return Promise.all([outputs.tables, outputs.others].map((port) => loadPort(lab.store, port)));
  };
  expect(await pick("b")).toMatchObject([
    { collection: false, tables: [tables[1]] },
    { collection: true, tables: [tables[0], tables[2]] },
  ]);
  expect(await pick("a", "c")).toMatchObject([
    { collection: true, tables: [tables[0], tables[2]] },
    { tables: [tables[1]] },
  ]);
  await expect(pick("d")).rejects.toThrow('There is no table "d".');
});
